// Faces that the browser draws itself. Asking the server for the pictures of a deck would tell it the deck.

import { h } from "../lib/dom.js";
import { loadArt } from "../lib/wasm.js";

/** @type {Map<string, string>} The picture of each `encoded` card, so that a redraw does not flicker. */
const pictures = new Map();

/** @param {{encoded: string}} card */
export function drawnFace({ encoded }) {
  const image = h("img", { class: "face", width: 500, height: 700, alt: "" });
  // A shelf may hold thousands, so each is drawn only as it comes into sight.
  const observer = new IntersectionObserver(async (changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    const picture = await draw(encoded).catch(() => null);
    // The caption says which card it is, and the picture is tried again when it is next in sight.
    if (!picture) return;
    image.src = picture;
    observer.disconnect();
  });
  const known = pictures.get(encoded);
  if (known) image.src = known;
  else observer.observe(image);
  return image;
}

/** @param {string} encoded */
async function draw(encoded) {
  const { drawCard } = await loadArt();
  const picture = pictures.get(encoded) ?? `data:image/svg+xml,${encodeURIComponent(drawCard(encoded))}`;
  pictures.set(encoded, picture);
  return picture;
}
