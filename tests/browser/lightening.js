// A proxy that spares a browser most of the work of loading a page. It gives the site's scripts as one
// file, its styles as another, and its pictures as empty frames. All else passes as the server sent it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { portOf } from "../support/ports.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

const WEB = new URL("../../web/", import.meta.url);
const STYLESHEET = /<link rel="stylesheet" href="\/(.+?)" \/>/g;
const PRELOAD = /<link rel="modulepreload".*/g;
const [SCRIPT_PATH, STYLE_PATH] = ["/assets/main.js", "/assets/styles/all.css"];
/** @type {Record<string, typeof linkBundles | undefined>} */
const REWRITES = { "text/html": linkBundles, "image/svg+xml": emptyFrame };

/** @type {Promise<Record<string, {type: string, body: string}>> | undefined} */
let bundles;

/**
 * Gives the `proxy` option of a browser's context, which leads only to `site` until `stop`.
 * @param {string} site
 */
export async function startLighteningProxy(site) {
  const files = await (bundles ??= bundle());
  const { hostname: host, port } = new URL(site);
  const server = createServer((incoming, outgoing) => {
    const path = (incoming.url ?? "").replace(/^http:\/\/[^/]+/, "");
    const file = files[path];
    if (file) {
      outgoing.writeHead(200, { "content-type": file.type, "cache-control": "max-age=3600" }).end(file.body);
      return;
    }
    const headers = { ...incoming.headers, "accept-encoding": "identity" };
    const forwarded = request({ host, port, path, method: incoming.method, headers });
    forwarded.on("response", (answer) => passBack(answer, outgoing)).on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
    incoming.pipe(forwarded);
  });
  // WebSockets, and Playwright's own requests, ask for a tunnel.
  server.on("connect", (_, near) => {
    near.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(near, connect(Number(port), host).setNoDelay(), near, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    proxy: { server: `http://127.0.0.1:${portOf(server)}`, bypass: "<-loopback>" },
    stop: () => server.close().closeAllConnections(),
  };
}

/**
 * @param {IncomingMessage} answer
 * @param {ServerResponse} outgoing
 */
function passBack(answer, outgoing) {
  const rewrite = REWRITES[answer.headers["content-type"]?.split(";")[0] ?? ""];
  if (rewrite) delete answer.headers["content-length"];
  outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
  if (rewrite) pipeline(answer, rewrite, outgoing, () => {});
  else pipeline(answer, outgoing, () => {});
}

/** @param {AsyncIterable<Buffer>} page */
async function* linkBundles(page) {
  let sheets = 0;
  yield (await text(page))
    .replace(PRELOAD, "")
    .replace(STYLESHEET, () => (sheets++ === 0 ? `<link rel="stylesheet" href="${STYLE_PATH}" />` : ""));
}

/**
 * Keeps only the outer tag, which gives the picture its size.
 * @param {AsyncIterable<Buffer>} picture
 */
async function* emptyFrame(picture) {
  yield (await text(picture)).replace(/(<svg[^>]*>).*/s, "$1</svg>");
}

async function bundle() {
  const read = (/** @type {string} */ path) => readFile(new URL(path, WEB), "utf8");
  const links = [...(await read("assets/index.html")).matchAll(STYLESHEET)];
  const styles = await Promise.all(links.map(([, path]) => read(path)));
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`.${SCRIPT_PATH}`, WEB))],
    bundle: true,
    format: "esm",
    write: false,
    plugins: [{ name: "own-urls", setup: ({ onLoad }) => onLoad({ filter: /\.js$/ }, withOwnUrl) }],
  });
  return {
    [SCRIPT_PATH]: { type: "text/javascript; charset=utf-8", body: outputFiles[0].text },
    [STYLE_PATH]: { type: "text/css; charset=utf-8", body: styles.join("\n") },
  };
}

/**
 * A module finds its wasm and its worker beside its own URL, which a bundle would change.
 * @param {{path: string}} module
 */
async function withOwnUrl({ path }) {
  const url = `location.origin + "/${pathToFileURL(path).href.slice(WEB.href.length)}"`;
  return { contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", url) };
}
