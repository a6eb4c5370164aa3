// deploy/chimera.service, as systemd reads it.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { run } from "../support/programs.js";

const binary = resolve(process.env.CHIMERA_BIN ?? "chimera");
const unit = await readFile(new URL("../../deploy/chimera.service", import.meta.url), "utf8");

test("systemd has nothing to say against the service unit", async (t) => {
  const dir = await mkdtemp(join(tmpdir(), "chimera-unit-"));
  t.after(() => rm(dir, { recursive: true }));
  const file = join(dir, "chimera.service");
  /** @param {string} text */
  async function complaints(text) {
    await writeFile(file, text.replace("/usr/local/bin/chimera", binary));
    // It only warns of a setting that it does not know, so its words count and not its status.
    const { stdout, stderr } = await run("systemd-analyze", ["verify", file]).catch((failed) => failed);
    return `${stdout}${stderr}`.split("\n").filter((line) => line.includes("chimera"));
  }
  assert.deepEqual(await complaints(unit), []);
  assert.match(String(await complaints(unit.replace("Restart=", "Restrat="))), /Restrat/);
});
