// What an older game shows in place of whatever could cost an honest player money there.

import { h } from "../lib/dom.js";

/** @param {string} refused What can't be done, as in "No duel can be opened". */
export function successorNote(refused) {
  return h(
    "p",
    "notice",
    h(
      "span",
      "",
      `${refused} in this game: its contract is an older one, whose rules could cost you money. `,
      "Its cards can move to a successor, which its host makes with ",
      [h("code", "", "chimera deploy --from FILE"), " or ", h("code", "", "chimera dev --upgrade"), "."],
    ),
  );
}
