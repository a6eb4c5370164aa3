// The guest accounts of this browser.

import { guestAt, offersGuests, playsHere, storedGuests } from "../guests.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { copyBox } from "../parts/copying.js";
import { button } from "../parts/forms.js";
import {
  FOR_TEST_TOKENS,
  WHERE_THE_KEY_IS,
  offerBackup,
  offerGuest,
  offerRestoring,
} from "../parts/guest.js";
import { heading, panel } from "../parts/widgets.js";
import { accounts, current, isGuest, select } from "../wallet.js";

const NO_GUESTS =
  "This game's chain is not known to be a test chain, so its tokens may have real value. Play with a wallet.";
const OTHER_GAME =
  "It was made for another game than this site now serves, and signs for no other. Its words still hold whatever it owns. If you expected a new game, export them, and restore them here.";
const NO_SIGNING = "It can't sign here. Its words still hold whatever it owns: export them to a wallet.";

/** @type {import("../lib/router.js").Page} */
export function guestPage({ signal }) {
  const list = live(
    signal,
    async () => guests(),
    (all) => all.map(guestPanel),
  );
  if (!offersGuests()) return [heading("Guest account"), h("p", "notice", NO_GUESTS), list];
  const isFirst = !accounts().some(isGuest);
  return [
    heading("Guest account", ["Play with no wallet. ", WHERE_THE_KEY_IS]),
    h("p", "notice", FOR_TEST_TOKENS),
    list,
    h(
      "div",
      "row",
      button(isFirst ? "Play as guest" : "Make another", offerGuest, { class: isFirst && "primary" }),
      button("Restore one", offerRestoring),
    ),
  ];
}

function guests() {
  return storedGuests().map((guest) => {
    const { address, ss58, backed_up: isSafe } = guest;
    const name = accounts().find((it) => isGuest(it) && it.address === address)?.name;
    return { name: name ?? "Guest that can't play here", address, ss58, isSafe, canPlay: playsHere(guest) };
  });
}

/** @param {ReturnType<typeof guests>[number]} guest */
function guestPanel({ name, address, ss58, isSafe, canPlay }) {
  const guest = guestAt(address);
  return panel(
    name,
    !canPlay && h("p", "", offersGuests() ? OTHER_GAME : NO_SIGNING),
    copyBox("Its address", ss58, "address", ""),
    h(
      "p",
      isSafe ? "muted" : "bad",
      isSafe
        ? "You have saved its words."
        : "It has no backup. If this browser's data is cleared, it is lost.",
    ),
    h(
      "div",
      "row",
      guest && button("Export its key", () => offerBackup(guest), { class: !isSafe && "primary" }),
      canPlay && address !== current()?.address && button(`Play as ${name}`, () => select(address)),
    ),
  );
}
