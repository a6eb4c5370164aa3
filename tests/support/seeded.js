// A game whose dice fall the same way in every run. A roll depends on the contract's address, the
// request's number and the chain's time, so this game has a fixed address and a clock that stands still.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { newFolder, startDev } from "./dev.js";
import { keeperless } from "./keeperless.js";
import { DEVNET, FROZEN_AT } from "./programs.js";

/** @typedef {Awaited<ReturnType<typeof startSeeded>>} Seeded */

/** What an interrupted deployment leaves. The next takes the salt, which fixes the contract's address. */
const DRAFT = { salt: `0x${"00".repeat(32)}`, contract: `0x${"00".repeat(20)}` };
const FROZEN_GAME = {
  // A named contract is deployed without the site's URL, whose port would change its address.
  CHIMERA_CONTRACT: fileURLToPath(new URL("../../contracts/dist/chimera.polkavm", import.meta.url)),
  CHIMERA_DEVNET: fileURLToPath(new URL("frozen-devnet", import.meta.url)),
  REAL_DEVNET: DEVNET,
  FROZEN_AT: `${FROZEN_AT}`,
};

/** No keeper runs. Send one request at a time, or their order would be left to chance. */
export async function startSeeded() {
  const dir = await newFolder();
  await writeFile(join(dir, "deploying.json"), JSON.stringify(DRAFT));
  const dev = await startDev({ dir, keeper: false, env: FROZEN_GAME });

  /**
   * Goes on with the same game on this machine's clock, as a new `chimera dev`.
   * @param {import("./dev.js").DevOptions} [options]
   */
  async function thaw(options) {
    await dev.stopKeepingFolder();
    return startDev({ ...options, dir });
  }
  return { ...dev, mint: keeperless(dev).mint, thaw };
}
