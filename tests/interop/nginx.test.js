// deploy/nginx.conf and its limits, in front of a server that only holds streams open.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { get } from "node:https";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { startNginx } from "../support/nginx.js";
import { portOf } from "../support/ports.js";

/** @param {import("node:test").TestContext} t */
async function proxiedStreams(t) {
  const server = createServer((_, response) => response.write("open")).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const nginx = await startNginx(`http://127.0.0.1:${portOf(server)}`);
  t.after(nginx.stop);
  return nginx;
}

test("certbot's challenge is served on port 80, and all else is redirected", async (t) => {
  const { plainSite, webroot } = await proxiedStreams(t);
  const path = "/.well-known/acme-challenge/token";
  await mkdir(dirname(join(webroot, path)), { recursive: true });
  await writeFile(join(webroot, path), "proof");

  const challenge = await fetch(plainSite + path, { redirect: "manual" });
  assert.deepEqual([challenge.status, await challenge.text()], [200, "proof"]);
  assert.equal((await fetch(`${plainSite}/.well-known/other`, { redirect: "manual" })).status, 301);
});

test("a thousand pages can each hold a stream open", async (t) => {
  const { site } = await proxiedStreams(t);
  let dropped = 0;
  for (let page = 0; page < 1000; page++) {
    const [response] = await once(get(`${site}/v1/events`, { rejectUnauthorized: false }), "response");
    assert.equal(response.statusCode, 200, `page ${page}`);
    response.on("error", () => dropped++).resume();
  }
  assert.equal(dropped, 0);
});
