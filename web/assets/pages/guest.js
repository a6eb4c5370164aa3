// The guest accounts of this browser.

import { guestAt } from "../guests.js";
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

/** @type {import("../lib/router.js").Page} */
export function guestPage({ signal }) {
  const guests = () =>
    accounts()
      .filter(isGuest)
      .map((account) => ({ ...account, isSafe: guestAt(account.address)?.backed_up }));
  const isFirst = guests().length === 0;
  return [
    heading("Guest account", ["Play with no wallet. ", WHERE_THE_KEY_IS]),
    h("p", "notice", FOR_TEST_TOKENS),
    live(
      signal,
      async () => guests(),
      (all) => all.map(guestPanel),
    ),
    h(
      "div",
      "row",
      button(isFirst ? "Play as guest" : "Make another", offerGuest, { class: isFirst && "primary" }),
      button("Restore one", offerRestoring),
    ),
  ];
}

/** @param {import("../wallet.js").Account & {isSafe?: boolean}} account */
function guestPanel({ name, address, ss58, isSafe }) {
  const guest = guestAt(address);
  return panel(
    name,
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
      address !== current()?.address && button(`Play as ${name}`, () => select(address)),
    ),
  );
}
