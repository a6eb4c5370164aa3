// The site while `cargo xtask dev` still builds the node. A script that waits stands in for the build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { until } from "../support/dev.js";
import * as arena from "./arena.js";
import { launch, visitor } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** @param {import("node:test").TestContext} t */
async function startBuilding(t) {
  const dir = await mkdtemp(join(tmpdir(), "chimera-test-"));
  const [builder, verdict] = [join(dir, "builder"), join(dir, "verdict")];
  const script = `echo $$ > ${dir}/pid; until [ -s ${verdict} ]; do sleep 0.1; done; echo last words; exit $(cat ${verdict})`;
  await writeFile(builder, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const words = ["dev", "--dir", dir, "--port", "0", "--rpc-port", "0", "--empty"];
  const child = spawn(process.env.CHIMERA_BIN ?? "chimera", words, {
    env: { ...process.env, CHIMERA_DEVNET_BUILDER: builder },
  });
  const ended = once(child, "close");
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  t.after(async () => {
    child.kill();
    await ended;
    await rm(dir, { recursive: true, force: true });
  });
  const site = await until(() => /Play the bot now at (\S+)/.exec(log)?.[1], "the site");
  const finish = (/** @type {number} */ status) => writeFile(verdict, String(status));
  return { site, dir, child, ended, finish, log: () => log };
}

test("practice and the rules work first, and the same pages become the game", async (t) => {
  const { site, finish } = await startBuilding(t);
  assert.equal((await fetch(`${site}/ready`)).status, 503);
  const { page, newTab } = await visitor(t, browser, site, { faults: true, direct: true });
  const banner = page.getByText("The chain is still being built.");
  await page.goto("/rules");
  await page.getByRole("heading", { name: "The rules of Chimera" }).waitFor();
  await page.getByRole("link", { name: "Chimera", exact: true }).click();
  await banner.waitFor();
  await page.getByRole("link", { name: "Play now" }).click();
  await arena.options(page).first().click();
  const told = await arena.log(page).allInnerTexts();
  await page
    .locator(".floor img")
    .first()
    .evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
  const mint = await newTab();
  await mint.page.goto("/mint");
  await mint.page.getByText("wait for the chain").waitFor();

  await finish(0);
  await mint.press("Mint Gabimon");
  await mint.followLink("See the result");
  await banner.waitFor({ state: "detached" });
  await page.getByRole("combobox", { name: "Account" }).waitFor();
  assert.deepEqual(await arena.log(page).allInnerTexts(), told);
  await arena.playToTheEnd([page]);
});

test("a build that fails is quoted", async (t) => {
  const { finish, ended, log } = await startBuilding(t);
  await finish(101);
  assert.equal((await ended)[0], 1);
  assert.match(log(), /could not be built.*\nlast words/);
});

test("stopping ends the build too", async (t) => {
  const { dir, child, ended } = await startBuilding(t);
  const pid = (await readFile(join(dir, "pid"), "utf8")).trim();
  child.kill();
  assert.equal((await ended)[0], 0);
  const state = () => readFile(`/proc/${pid}/stat`, "utf8").catch(() => "gone");
  await until(async () => /^gone|\) Z /.test(await state()), "the builder to end");
});
