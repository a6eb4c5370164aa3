// How an account is shown. Anyone can choose any name, so a chosen one is always in quotes, which no
// name can hold, and beside part of the address. Only this browser's own accounts go by a bare word.

import { abbreviate } from "../lib";
import { config } from "../server";
import { type Content, link } from "../ui";
import { chosenName } from "./names";
import { accountAt } from "./wallet";

/** What the wallet, or `chimera dev`, calls one of this browser's accounts. Any other goes by its address. */
export const walletName = (address: string): string => accountAt(address)?.name ?? abbreviate(address);

/** For where only a string will do. */
export function playerName(address: string, name = chosenName(address)): string {
  return name === null ? walletName(address) : `“${name}” ${proofOf(address)}`;
}

/** `name` is shown in place of the name that the account has now. */
export const playerLabel = (address: string, name?: string): Content => (
  <Label address={address} name={name} />
);

/** A link to an account, with a badge coloured by its address. */
export function player(address: string, name?: string): Content {
  const [hue, tint] = [2, 6].map((start) => parseInt(address.slice(start, start + 4), 16) % 360);
  const more = { title: address, style: { "--hue": hue, "--tint": tint } };
  return link(`/accounts/${address}`, playerLabel(address, name), "player", more);
}

function Label({ address, name: given }: { address: string; name?: string }): Content {
  const name = given || chosenName(address);
  const bot = (
    <span class="tag" title="This site's bot plays as it">
      Bot
    </span>
  );
  return (
    <span class="who" translate={false}>
      {name === null ? walletName(address) : [`“${name}” `, <span class="proof">{proofOf(address)}</span>]}
      {address === config().house && [" ", bot]}
    </span>
  );
}

function proofOf(address: string): string {
  const own = accountAt(address);
  return abbreviate(address) + (own ? ` (${own.name})` : "");
}
