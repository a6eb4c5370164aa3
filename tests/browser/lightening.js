// A proxy that spares a browser the work of drawing cards, by giving it their pictures as empty frames.
// All else passes as the server sent it.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream";
import { portOf } from "../support/ports.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

/**
 * Gives the `proxy` option of a browser's context, which leads only to `site` until `stop`.
 * @param {string} site
 */
export async function startLighteningProxy(site) {
  const { hostname: host, port } = new URL(site);
  const server = createServer((incoming, outgoing) => {
    const path = (incoming.url ?? "").replace(/^http:\/\/[^/]+/, "");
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
  // A test that fails may skip its other clean-ups, and must still end.
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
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
  const isPicture = answer.headers["content-type"]?.startsWith("image/svg+xml");
  if (isPicture) delete answer.headers["content-length"];
  outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
  if (isPicture) pipeline(answer, emptyFrame, outgoing, () => {});
  else pipeline(answer, outgoing, () => {});
}

/**
 * Keeps only the outer tag, which gives the picture its size.
 * @param {AsyncIterable<Buffer>} picture
 */
async function* emptyFrame(picture) {
  yield (await text(picture)).replace(/(<svg[^>]*>).*/s, "$1</svg>");
}
