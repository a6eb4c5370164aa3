// What an older game's duel shows while its opener's deck is sealed.

import { h } from "../lib/dom.js";
import { refreshAll } from "../lib/live.js";
import { ask } from "../parts/dialogs.js";
import { button, field } from "../parts/forms.js";
import { adoptSecret } from "./secrets.js";

/**
 * Tells the opener whether this browser can reveal the duel.
 * @param {number} duel
 * @param {string} commitment
 * @param {string | null} deck That of the duel's secret, if this browser holds it.
 */
export function secretNotice(duel, commitment, deck) {
  if (deck !== null) {
    const care = ". Keep those cards, and come back if someone accepts: the site then reveals it for you.";
    return h(
      "p",
      "notice",
      h("span", "", "This browser holds your sealed deck, ", h("code", "", deck), care),
    );
  }
  const text =
    "This browser does not hold the duel's secret. Reveal from where you opened it, or import the secret here.";
  return h(
    "p",
    "notice bad",
    text,
    button("Import secret", () => askForSecret(duel, commitment)),
  );
}

/**
 * @param {number} duel
 * @param {string} commitment
 */
function askForSecret(duel, commitment) {
  const file = h("input", { type: "file", accept: ".json,application/json", required: true });
  ask("Import a duel's secret", field("Secret file", file), "Import", async () => {
    await adoptSecret(file.files?.[0] ?? new Blob(), duel, commitment);
    refreshAll();
  });
}
