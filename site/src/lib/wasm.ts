// Loading the Rust that pages run: the player's logic, and guests' keys.

import initKeys from "#keys";
import initLogic from "#play";
import keysUrl from "../../generated/keys_bg.wasm";
import logicUrl from "../../generated/play_bg.wasm";

/** Callers share one load, since a second would give the module a new memory and break its objects. */
function loader(subject: string, load: () => Promise<unknown>): () => Promise<unknown> {
  let loading: Promise<unknown> | undefined;
  return () =>
    (loading ??= load().catch((cause: unknown) => {
      loading = undefined;
      const advice = "Check your connection, and that this browser allows WebAssembly.";
      throw new Error(`${subject} could not be loaded. ${advice}`, { cause });
    }));
}

/** Nothing from `#play` works until this has finished. */
export const loadLogic = loader("The game's rules", () => initLogic({ module_or_path: logicUrl }));
export const loadKeys = loader("The code for guest accounts", () => initKeys({ module_or_path: keysUrl }));

export const randomBytes = (length = 32): Uint8Array => crypto.getRandomValues(new Uint8Array(length));
