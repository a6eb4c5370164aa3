// One trust store serves `https://` and `wss://`, and a certificate that it refuses is named.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { createServer } from "node:tls";
import { startDev } from "../support/dev.js";
import { portOf } from "../support/ports.js";
import { run } from "../support/programs.js";

const dev = await startDev();
after(dev.stop);

test("a site and a node are trusted by SSL_CERT_FILE, and else refused for their certificate", async (t) => {
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem " +
    "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
  await run("openssl", request.split(" "), { cwd: dev.dir });
  const [key, cert] = await Promise.all(["key.pem", "cert.pem"].map((name) => readFile(join(dev.dir, name))));

  /** @param {string} plain The URL of a server to put behind TLS. */
  async function secured(plain) {
    const server = createServer({ key, cert }, (near) => {
      const far = connect(Number(new URL(plain).port), "127.0.0.1");
      for (const socket of [near, far]) socket.on("error", () => {}).unref();
      near.pipe(far).pipe(near);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    t.after(() => void server.close());
    return `${new URL(plain).protocol.replace(":", "s:")}//127.0.0.1:${portOf(server)}`;
  }
  const [site, node] = [await secured(dev.site), await secured(dev.node)];

  /**
   * @param {string[]} words
   * @param {NodeJS.ProcessEnv} env
   */
  async function joining(words, env) {
    const line = ["join", ...words, "--json", "--dir", join(dev.dir, "player")];
    return JSON.parse((await run(dev.binary, line, { env }).catch((failure) => failure)).stdout);
  }
  for (const words of [[site], [dev.site, "--node", node]]) {
    assert.match((await joining(words, {})).error.message, /certificate that this machine does not trust/);
    assert.equal((await joining(words, { SSL_CERT_FILE: join(dev.dir, "cert.pem") })).contract, dev.contract);
  }
});
