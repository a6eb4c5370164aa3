// Slow clients, crowds and a frozen node must not shut others out.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { after, describe, test } from "node:test";
import { startDev } from "../support/dev.js";
import { startChimera } from "../support/process.js";
import { chimera } from "../support/programs.js";
import { cuttableLink } from "../support/services.js";

const dev = await startDev();
after(dev.stop);

/**
 * A connection that has sent `text`. `first` is the start of its answer, and `all` the whole, once the server hangs up.
 * @param {import("node:test").TestContext} t
 * @param {string} site
 * @param {string} text
 */
async function raw(t, site, text) {
  const socket = connect(Number(new URL(site).port), "127.0.0.1").setEncoding("utf8");
  t.after(() => socket.destroy());
  let heard = "";
  socket.on("error", () => {}).on("data", (part) => (heard += part));
  /** @param {string} event @returns {Promise<string>} */
  const heardBy = (event) => new Promise((resolve) => socket.once(event, () => resolve(heard)));
  const answer = { first: heardBy("data"), all: heardBy("close") };
  await once(socket, "connect");
  socket.write(text);
  return answer;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} flags
 * @param {number} [descriptors]
 */
async function serve(t, flags, descriptors) {
  const server = await startChimera(["serve", "--dir", dev.dir, "--port", "0", ...flags], "url", {
    descriptors,
  });
  t.after(() => server.stop("SIGKILL"));
  return { site: String(server.ready.url), log: server.log };
}

describe("a server", { concurrency: true }, () => {
  test("gives unfinished requests no place, and hangs up on them", async (t) => {
    const head = "POST /play/quote HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\n";
    const bodies = [];
    while (bodies.length < 300) bodies.push(await raw(t, dev.site, `${head}content-length: 99\r\n\r\n{`));
    const headers = await raw(t, dev.site, head);
    assert.equal((await dev.call("/play/config")).contract, dev.contract);
    for (const { all } of bodies) assert.match(await all, /^HTTP\/1.1 408/);
    assert.doesNotMatch(await headers.all, /200/);
  });

  test("that is short of descriptors refuses streams, says so, and answers the rest", async (t) => {
    const { site, log } = await serve(t, [], 256);
    const statuses = [];
    while (statuses.length < 300) {
      const { first } = await raw(t, site, "GET /v1/events HTTP/1.1\r\nhost: x\r\n\r\n");
      statuses.push((await first).split(" ")[1]);
    }
    assert.deepEqual([...new Set(statuses)], ["200", "503"]);
    for (const path of ["/health", "/v1/stats", "/play/status"])
      assert.ok((await fetch(site + path)).ok, path);
    assert.match(log(), /descriptors are running out/);
  });

  test("whose node is frozen says so to everyone, and goes on once it thaws", async (t) => {
    const node = await cuttableLink(new URL(dev.node));
    t.after(node.close);
    const { site } = await serve(t, ["--node", node.url]);
    const ask = () => fetch(`${site}/play/accounts/${dev.accounts.bob.ss58}`).then((it) => it.json());
    node.freeze();
    const command = chimera(dev.dir, "verify", "--node", node.url).catch(({ stdout }) => stdout);
    const answers = await Promise.all(Array.from({ length: 20 }, ask));
    assert.deepEqual([...new Set(answers.map(({ error }) => error.code))], ["connection"]);
    assert.match(await command, /does not answer/);
    node.mend();
    assert.ok(BigInt((await ask()).balance) > 0n);
  });

  test("offers no development account through a proxy that only passes requests on", async (t) => {
    /** @param {string} version */
    async function accountsOver(version) {
      const request = `GET /play/config HTTP/${version}\r\nhost: 127.0.0.1\r\nconnection: close\r\n\r\n`;
      return (await (await raw(t, dev.site, request)).all).includes("alice");
    }
    assert.deepEqual([await accountsOver("1.1"), await accountsOver("1.0")], [true, false]);
  });

  test("turns away a crowd of deck checks, and answers players meanwhile", async (t) => {
    const node = await cuttableLink(new URL(dev.node));
    t.after(node.close);
    const { site } = await serve(t, ["--node", node.url]);
    const body = JSON.stringify({ set: "gabimon", deck: "1" });
    const post = { method: "POST", headers: { "content-type": "application/json" }, body };
    node.freeze();
    const checks = Array.from({ length: 60 }, () => fetch(`${site}/play/deck`, post).then((it) => it.json()));
    assert.equal((await Promise.race(checks)).error.code, "busy");
    assert.ok((await fetch(`${site}/play/config`)).ok);
    await Promise.all(checks);
  });
});
