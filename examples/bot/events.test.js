import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { follow } from "./events.js";

/**
 * @param {import("node:test").TestContext} t
 * @param {import("node:http").RequestListener} listener
 */
async function serve(t, listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return new URL(`http://127.0.0.1:${port}/v1/events`);
}

test("a stream that is cut inside an event resumes after the last whole one", async (t) => {
  /** @type {unknown[]} */
  const resumedAfter = [];
  const url = await serve(t, (request, response) => {
    const attempt = resumedAfter.push(request.headers["last-event-id"]);
    if (attempt === 1) response.end(':\n\nid: 1\ndata: {"id": 1}\n\nid: 2\ndata: {"i');
    else if (attempt === 2) response.writeHead(503).end();
    else response.write('id: 2\ndata: {"id": 2}\n\n');
  });

  const ids = [];
  for await (const event of follow(url, 1)) if (ids.push(event.id) === 2) break;
  assert.deepEqual(ids, [1, 2]);
  assert.deepEqual(resumedAfter, [undefined, "1", "1"]);
});

test("a refusal is not retried", async (t) => {
  const url = await serve(t, (_, response) => response.writeHead(400).end("bad type"));
  await assert.rejects(follow(url, 1).next(), /bad type/);
});
