// Starting the player's logic: the `chimera-play` crate, which the command line runs too.

// The generated types of its classes name `Symbol.dispose`.
/// <reference lib="esnext.disposable" />

import init from "../wasm/play.js";

/** Nothing in wasm/play.js works before this has. It may be called again after a failure. */
export async function loadLogic() {
  try {
    await init({ module_or_path: "/assets/wasm/play_bg.wasm" });
  } catch (cause) {
    throw new Error(
      "The game's rules could not be loaded. Check your connection, and that this browser allows WebAssembly.",
      { cause },
    );
  }
}
