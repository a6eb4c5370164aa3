// A way out for the opener of a duel whose browser can't start the site.

import { h } from "../lib/dom.js";
import { abbreviate } from "../lib/format.js";
import { downloadSecret, rawSecrets } from "../secrets.js";
import { button } from "./forms.js";
import { panel } from "./widgets.js";

export function rescue() {
  const exports = rawSecrets().map(({ commitment, secret }) =>
    button(`Export ${abbreviate(commitment)}`, () => downloadSecret(secret, commitment.slice(2, 10))),
  );
  const text = h(
    "p",
    "",
    "To reveal a duel meanwhile, export its secret. Another browser can import it, and so can ",
    h("code", "", "chimera duel import"),
    ".",
  );
  return exports.length > 0 && panel("Your duels' secrets", text, h("div", "row", exports));
}
