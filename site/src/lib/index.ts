export * from "./errors";
export * from "./format";
export * from "./navigation";
export * from "./storage";
export * from "./waits";
export * from "./wasm";
