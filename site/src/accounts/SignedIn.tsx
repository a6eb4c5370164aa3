// What needs an account, or else the ways to get one.

import { type Content, button, empty, row } from "../ui";
import { offerGuest } from "./guest-dialogs";
import { offersGuests } from "./guests";
import { type Account, accounts, connect, isDevelopment, me } from "./wallet";

/** `purpose` is as in "to build a deck". */
type Props = { purpose: string; children: (me: Account) => Content };

export function SignedIn({ purpose, children }: Props): Content {
  if (me.value) return children(me.value);
  const guest = offersGuests() && button("Play as guest", offerGuest, "primary");
  const own = accounts.value;
  if (own.length > 0)
    return empty(`Choose an account at the top of the page ${purpose}.`, own.every(isDevelopment) && guest);
  const ease = guest ? " A guest's takes one click, and no wallet." : "";
  return empty(`You need an account ${purpose}.${ease}`, row(guest, button("Connect a wallet", connect)));
}
