// Starting the Rust that pages run: the player's logic, and guests' keys.

// The generated types of its classes name `Symbol.dispose`.
/// <reference lib="esnext.disposable" />

import init from "../wasm/play.js";

/**
 * Makes a loader that may be called at any time, and again after a failure. Two loads at once would
 * give a module two memories, and objects made in the first would break.
 * @template Module
 * @param {string} what As in "… could not be loaded".
 * @param {() => Promise<Module>} load
 */
function loader(what, load) {
  /** @type {Promise<Module> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((cause) => {
      loading = undefined;
      const advice = "Check your connection, and that this browser allows WebAssembly.";
      throw new Error(`${what} could not be loaded. ${advice}`, { cause });
    }));
}

/** Nothing in wasm/play.js works before this has. */
export const loadLogic = loader("The game's rules", () =>
  init({ module_or_path: "/assets/wasm/play_bg.wasm" }),
);

export const loadKeys = loader("The code for guest accounts", async () => {
  const keys = await import("../wasm/keys.js");
  await keys.default({ module_or_path: "/assets/wasm/keys_bg.wasm" });
  return keys;
});
