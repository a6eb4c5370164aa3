// What build.js gives the scripts.

/** The addresses of the workers, each of which is a bundle of its own. */
declare const WORKERS: Record<"timer" | "simulator", string>;

declare module "*.wasm" {
  const url: string;
  export default url;
}

declare module "*.svg" {
  const url: string;
  export default url;
}

declare module "*.css" {}
