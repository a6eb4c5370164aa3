import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { startDev, until } from "../../tests/support/dev.js";

test("the bot accepts the duels that suit it, whether opened before it started or after", async (t) => {
  const dev = await startDev();
  t.after(dev.stop);
  const [card] = await dev.mint("bob", "gabimon");
  const [deck, elemental] = [
    `${await dev.mint("alice", "gabimon")}`,
    `${await dev.mint("alice", "elemental")}`,
  ];
  /** @returns {Promise<number>} */
  async function open(terms = {}) {
    const action = { type: "open_duel", set: "gabimon", deck, stake: "0", lifetime: 600, ...terms };
    return (await dev.send("alice", action)).duel;
  }

  const early = await open();
  await dev.indexed(`/v1/duels/${early}`, () => true);
  const script = fileURLToPath(new URL("bot.js", import.meta.url));
  const flags = ["--api", dev.site, "--deck", `${card}`, "--", "--dir", dev.dir, "--as", "bob"];
  const bot = spawn(process.execPath, [script, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => bot.kill());
  let log = "";
  bot.stdout.on("data", (text) => (log += text));
  await until(() => log.includes("following"), "the bot to catch up");

  const unsuitable = [
    await open({ set: "elemental", deck: elemental }),
    await open({ stake: `${10n ** 18n}` }),
    await open({ opponent: dev.accounts.eve.address }),
  ];
  const late = await open();
  await until(() => log.includes(`ed ${late}`), "the bot's last answer");

  const answers = log
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith("following"));
  assert.deepEqual(answers, [
    `accepted ${early}`,
    ...unsuitable.map((id) => `passed ${id}`),
    `accepted ${late}`,
  ]);
  await dev.indexed(`/v1/duels/${late}`, ({ accepter }) => accepter === dev.accounts.bob.address);
});
