// Who is who in a match, and how far it has come.

import type { Contest, Side } from "../server";

export const playersOf = ({ opener, accepter }: Contest): [string, string | null] => [opener, accepter];

/** A side is known by its account, since anyone can name another's key. */
export function sideOf({ opener, accepter }: Contest, account: string | undefined): Side | null {
  return account === opener ? 0 : account === accepter ? 1 : null;
}

export function keyOf(match: Contest, account: string | undefined): string | null {
  const side = sideOf(match, account);
  return side === null ? null : match.keys[side];
}

export const hasEnded = ({ status }: Contest): boolean =>
  ["settled", "fought", "forfeited", "expired", "voided"].includes(status);

/** Someone who is signed out may turn out to be anyone. */
export function isOfferedTo({ status, opener, opponent }: Contest, account: string | undefined): boolean {
  return status === "open" && account !== opener && (!account || !opponent || account === opponent);
}
