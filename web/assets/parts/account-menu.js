// The masthead's wallet controls.

import { offersGuests, storedGuests } from "../guests.js";
import { fill, h, landmark } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { accounts, awaitsWallet, connect, current, extensionOf, isDevelopment, select } from "../wallet.js";
import { actionButton } from "./actions.js";
import { button, dropdown } from "./forms.js";
import { offerGuest } from "./guest.js";
import { empty } from "./states.js";
import { link } from "./widgets.js";

const GUEST_PAGE = "/guest";

export function drawAccountMenu() {
  const me = current();
  const known = new Map(accounts().map(({ address, name }) => [address, name]));
  const hasGuests = storedGuests().length > 0;
  const choices = /** @type {[string, string][]} */ ([
    ...known,
    ...(offersGuests() || hasGuests ? [[GUEST_PAGE, "Guest account…"]] : []),
    ["", "Signed out"],
  ]);
  const chooser = dropdown(choices, me?.address ?? "", (choice) => {
    if (choice !== GUEST_PAGE) return select(choice || null);
    drawAccountMenu();
    navigate(GUEST_PAGE);
  });
  chooser.ariaLabel = "Account";
  const canConnect = awaitsWallet() || (!accounts().some(extensionOf) && Reflect.has(window, "injectedWeb3"));
  fill(
    landmark("account"),
    (canConnect || known.size === 0) && actionButton("Connect wallet", connect, ""),
    known.size > 0 || hasGuests ? chooser : offersGuests() && button("Play as guest", offerGuest),
    me && link(`/accounts/${me.address}`, "My cards", "button"),
  );
}

/**
 * What a page shows in place of something that needs an account.
 * @param {string} purpose As in "to build a deck".
 */
export function signInPrompt(purpose) {
  const guestButton = offersGuests() && button("Play as guest", offerGuest, { class: "primary" });
  if (accounts().length > 0)
    return empty(
      `Choose an account at the top of the page ${purpose}.`,
      accounts().every(isDevelopment) && guestButton,
    );
  return empty(
    `You need an account ${purpose}.${guestButton ? " A guest's takes one click, and no wallet." : ""}`,
    h("div", "row", guestButton, actionButton("Connect a wallet", connect, "")),
  );
}
