// A list of accounts, as it is pasted and as a leaderboard's link holds it.

import { parseAddress } from "#play";
import { abbreviate, attempt } from "../lib";

/** The list must fit a URL, and one page of the API. */
export const MOST_FRIENDS = 50;
/** Besides spaces and commas, a list may come with a spreadsheet's semicolons or JSON's quotes and brackets. */
const SEPARATORS = /[\s,;"'[\]]+/;
/** A longer entry is shortened, since it may be a secret that was pasted in the wrong place. */
const LONGEST_QUOTED = 16;

/** `accounts` are the first `MOST_FRIENDS` distinct addresses, in hex. `problem` says what was left out. */
export function readFriends(text: string): { accounts: string[]; problem: string | null } {
  const typed = text.split(SEPARATORS).filter(Boolean);
  const entries = typed.map((entry) => attempt(() => parseAddress(entry)));
  const distinct = [...new Set(entries.flatMap(({ value }) => value ?? []))];
  const accounts = distinct.slice(0, MOST_FRIENDS);
  const bad = entries.findIndex(({ problem }) => problem !== null);
  if (bad >= 0) {
    const quoted = typed[bad].length > LONGEST_QUOTED ? abbreviate(typed[bad]) : typed[bad];
    return { accounts, problem: `Entry ${bad + 1}, “${quoted}”: ${entries[bad].problem}` };
  }
  const excess = `A list holds up to ${MOST_FRIENDS} accounts, and this has ${distinct.length}.`;
  return { accounts, problem: distinct.length > MOST_FRIENDS ? excess : null };
}
