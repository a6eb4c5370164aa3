// deploy/chimera.service, against the program and the manual.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { run } from "../support/programs.js";

const binary = resolve(process.env.CHIMERA_BIN ?? "chimera");
const unit = await readFile(new URL("../../deploy/chimera.service", import.meta.url), "utf8");

test("its command line is one that chimera takes", async () => {
  const words = /^ExecStart=\S+ (.*) \$OPTIONS$/m.exec(unit)?.[1].split(" ") ?? [];
  const { stdout } = await run(binary, [...words, "--dir", join(tmpdir(), "chimera-no-such-folder")]).catch(
    (failed) => failed,
  );
  assert.equal(JSON.parse(stdout).error.code, "no_deployment");
});

test("the manual installs the program where the unit runs it, before it is first used", async () => {
  const manual = await readFile(new URL("../../docs/operating.md", import.meta.url), "utf8");
  const installed = /^sudo install target\/release\/chimera (\S+)$/m.exec(manual);
  assert.ok(installed && installed.index < manual.indexOf("sudo -u chimera chimera"));
  assert.equal(installed[1], /^ExecStart=(\S+)/m.exec(unit)?.[1]);
});
