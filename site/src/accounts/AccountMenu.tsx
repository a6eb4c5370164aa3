// The masthead's wallet controls.

import { navigate } from "../lib";
import { type Choices, type Content, Select, button, link } from "../ui";
import { offerGuest } from "./guest-dialogs";
import { offersGuests, storedGuests } from "./guests";
import { absence, accounts, connect, extensionOf, me, providers, select } from "./wallet";

const GUEST_PAGE = "/guest";

export function AccountMenu(): Content {
  const known = new Map(accounts.value.map(({ address, name }) => [address, name]));
  const hasGuests = storedGuests.value.length > 0;
  const guests: Choices = offersGuests() || hasGuests ? [[GUEST_PAGE, "Guest account…"]] : [];
  const choices: Choices = [...known, ...guests, ["", "Signed out"]];
  const choose = (choice: string) => (choice === GUEST_PAGE ? navigate(choice) : select(choice || null));
  const hasUnusedWallet = Object.keys(providers()).length > 0 && !accounts.value.some(extensionOf);
  const canConnect = absence.value === "silent wallet" || hasUnusedWallet || known.size === 0;
  return (
    <div id="account">
      {canConnect && button("Connect wallet", connect)}
      {known.size > 0 || hasGuests ? (
        <Select bare label="Account" choices={choices} value={me.value?.address ?? ""} onChange={choose} />
      ) : (
        offersGuests() && button("Play as guest", offerGuest)
      )}
      {me.value && link(`/accounts/${me.value.address}`, "My cards", "button")}
    </div>
  );
}
