// What every page says about the player's account.

import { deployment, outageAmong, useGet } from "../server";
import { type Content, button, link, notice } from "../ui";
import { offerBackup } from "./guest-dialogs";
import { guestAt } from "./guests";
import { TokenSources, useFunds } from "./tokens";
import { absence, isDevelopment, me } from "./wallet";

const ABSENCES = {
  "silent wallet":
    "Your wallet has not answered, so you are not signed in yet. Open or unlock it, or choose Connect wallet.",
  "stranded guest":
    "Your guest account can't play the game that this site now serves, so you are signed out. Its key is still in this browser.",
  lost: "The account that you chose is no longer in this browser or its wallet, so you are signed out. Choose another at the top of the page.",
};

export function AbsenceNotice(): Content {
  const action = absence.value === "stranded guest" && link("/guest", "See the guest", "button small");
  return absence.value && notice(ABSENCES[absence.value], "", action);
}

/** Tells an account that can't pay for a card what to do, before it tries. */
export function TokensReminder(): Content {
  const account = me.value && !isDevelopment(me.value) ? me.value : null;
  const balance = useFunds(account).data?.balance;
  const { mint_base, mint_per_card } = deployment().costs;
  const isShort = balance && BigInt(balance) <= BigInt(mint_base) + BigInt(mint_per_card.natomon);
  if (!account || !isShort || outageAmong("node", "server")) return null;
  return (
    <section class="notice chore stack" aria-label="Tokens">
      <p>
        <b>Your account has {balance === "0" ? "no" : "almost no"} tokens. </b>
        Cards and fees are paid in test tokens, which are free.
      </p>
      <TokenSources key={account.ss58} ss58={account.ss58} />
    </section>
  );
}

/** A browser may clear its storage, and Safari does after a week without a visit. */
export function BackupReminder(): Content {
  const guest = guestAt(me.value?.address);
  const atRisk = guest && !guest.backed_up ? guest : null;
  const funds = useFunds(atRisk).data;
  const hasFunds = funds && (funds.balance !== "0" || funds.credit !== "0");
  const held = useGet("/v1/accounts/{address}", funds && !hasFunds ? { address: funds.address } : null).data;
  if (!atRisk || !(hasFunds || held?.cards || held?.pending.length)) return null;
  const risk = "Your guest account now owns something, and only this browser has its key.";
  return notice(
    risk,
    "chore",
    button("Back it up", () => offerBackup(atRisk), "small"),
  );
}
