// `chimera host` behind deploy/nginx.conf.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startDev } from "../support/dev.js";
import { folderWith, startHost } from "../support/host.js";
import { startNginx } from "../support/nginx.js";
import { launch, visitor } from "./browser.js";

const [dev, browser] = await Promise.all([startDev(), launch()]);
await dev.mint("alice", "natomon");
const host = await startHost(await folderWith(dev, "keeper", "faucet"), "--faucet", "faucet");
const { site, plainSite, stop: stopNginx } = await startNginx(host.site);
after(async () => {
  await Promise.all([browser.close(), stopNginx(), host.stop()]);
  await dev.stop();
});

test("the proxy redirects, streams, hides metrics and names the client", async (t) => {
  const { page } = await visitor(t, browser, site, { direct: true });
  await page.goto("/leaderboard");
  await page.locator("#connection.live").waitFor();
  const plain = await fetch(`${plainSite}/rules`, { redirect: "manual" });
  assert.equal(plain.headers.get("location"), "https://127.0.0.1/rules");
  for (const path of ["/metrics", "/keeper/metrics"]) {
    assert.equal((await page.request.get(path)).status(), 404);
    assert.match(await (await fetch(host.site + path)).text(), /chimera_/);
  }
  assert.ok((await (await page.request.get("/cards/1")).text()).includes(`content="${site}/previews/1.png"`));

  const codes = [];
  for (const [claimed, { ss58: account }] of Object.values(dev.accounts).entries()) {
    const headers = { "x-forwarded-for": `192.0.2.${claimed}` };
    codes.push(
      (await (await page.request.post("/play/faucet/drips", { data: { account }, headers })).json()).error
        ?.code,
    );
  }
  assert.equal(codes.at(-1), "client_limit");
});
