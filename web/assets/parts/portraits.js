// The picture of a Natomon in a fight, by its height.

import { loadArt } from "../lib/wasm.js";
import { artUrl } from "../play.js";

/** @type {((height: string) => string) | undefined} */
let draw;
/** @type {Map<string, string>} */
const drawn = new Map();

/** From now on the server is asked for none, which would tell it a deck that may be sealed later. */
export async function drawPortraitsHere() {
  draw = (await loadArt()).drawPortrait;
}

/** @param {string} height */
export function natomonPortrait(height) {
  if (!draw) return artUrl("natomon", height, "portrait");
  const picture = drawn.get(height) ?? `data:image/svg+xml,${encodeURIComponent(draw(height))}`;
  drawn.set(height, picture);
  return picture;
}
