// The guest accounts of this browser.

import { type Content, CopyBox, Page, Panel, button, muted, notice, row } from "../ui";
import { FOR_TEST_TOKENS, WHERE_THE_KEY_IS, offerBackup, offerGuest, offerRestoring } from "./guest-dialogs";
import { type Guest, offersGuests, storedGuests } from "./guests";
import { accounts, isGuest, me, select } from "./wallet";

const NO_GUESTS =
  "This game's chain is not known to be a test chain, so its tokens may have real value. Play with a wallet.";
const OTHER_GAME =
  "It was made for another game than this site now serves, and signs for no other. Its words still hold whatever it owns. If you expected a new game, export them, and restore them here.";
const NO_SIGNING = "It can't sign here. Its words still hold whatever it owns: export them to a wallet.";
const NO_BACKUP = "It has no backup. If this browser's data is cleared, it is lost.";

export function GuestPage(): Content {
  const isFirst = !accounts.value.some(isGuest);
  const make = isFirst ? button("Play as guest", offerGuest, "primary") : button("Make another", offerGuest);
  const lead = offersGuests() && `Play with no wallet. ${WHERE_THE_KEY_IS}`;
  return (
    <Page title="Guest account" lead={lead}>
      {notice(offersGuests() ? FOR_TEST_TOKENS : NO_GUESTS)}
      {storedGuests.value.map(guestPanel)}
      {offersGuests() && row(make, button("Restore one", offerRestoring))}
    </Page>
  );
}

function guestPanel(guest: Guest): Content {
  const { address, ss58, backed_up } = guest;
  const name = accounts.value.find((it) => isGuest(it) && it.address === address)?.name;
  return (
    <Panel key={address} title={name ?? "Guest that can't play here"}>
      {!name && <p>{offersGuests() ? OTHER_GAME : NO_SIGNING}</p>}
      <CopyBox label="Its address" text={ss58} noun="address" />
      {backed_up ? muted("You have saved its words.") : <p class="bad">{NO_BACKUP}</p>}
      <div class="row">
        {button("Export its key", () => offerBackup(guest), backed_up ? "" : "primary")}
        {name && address !== me.value?.address && button(`Play as ${name}`, () => select(address))}
      </div>
    </Panel>
  );
}
