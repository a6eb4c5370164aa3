// Where a game's cards came from, and where they have moved to.

import { deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, plural } from "../lib/format.js";

/** For every page of a game whose cards have been copied to a successor. */
export function movedNotice() {
  const successor = deployment().moved_to;
  if (!successor) return [];
  // Anything but a web address, such as a script's, stays text.
  const site =
    /^https?:\/\//i.test(successor.api ?? "") &&
    h("a", { class: "button small", href: successor.api }, "Go to the successor");
  const text = h(
    "span",
    "",
    ["This game's cards have moved to its successor, ", h("code", "", successor.contract), ". "],
    "Nothing is minted, crafted or bought here any more. You can still withdraw credit, and finish what is under way.",
  );
  return [h("p", "notice", text, site)];
}

/** @param {import("../lib/types.js").Schemas["Deployment"]} game */
export function predecessorNotice({ predecessor }) {
  if (!predecessor) return null;
  const { contract, cards, copied, complete } = predecessor;
  const progress = complete
    ? `Its cards up to #${cards} were copied here, with their ids and holders.`
    : `The game opens once that one's cards are copied: ${count(copied)} of ${plural(cards, "card")} so far.`;
  return h(
    "p",
    complete ? "muted" : "notice",
    h("span", "", "This game succeeds the one at ", h("code", "", contract), `. ${progress}`),
  );
}
