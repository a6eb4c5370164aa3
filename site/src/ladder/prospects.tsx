// The seats that a deck may meet on a ladder, and its odds against them.

import type { Draft } from "#play";
import { player } from "../accounts";
import { setback } from "../decks/rivals";
import { simulate, useOutcome } from "../decks/simulator";
import { count } from "../lib";
import type { Query } from "../server";
import { type Content, Panel, bar, list, loading, muted } from "../ui";
import { hand } from "./lists";
import type { Seat } from "./sets";

type Rival = Seat & { win_percent: number };
/** The answer is null if no seat is left to meet. */
export type Prospects = Query<{ win_percent: number; rivals: Rival[] } | null>;

/** The last answer stays while the next is worked out. */
export function useProspects(owner: string, draft: Draft | null, seats: Seat[]): Prospects {
  async function estimate() {
    const decks = await simulate("findRivals", { type: "ladder", seats, player: owner }, draft!.terms);
    const odds = decks && (await simulate("estimate", draft!, decks));
    const rivals = odds?.rivals.map(({ seat, win_percent }) => {
      return { ...seats.find(({ id }) => id === seat)!, win_percent };
    });
    return odds && rivals ? { win_percent: odds.win_percent, rivals } : null;
  }
  return useOutcome(draft && ["prospects", owner, draft.deck, seats.map(({ id }) => id)], estimate, true);
}

export function LikelyRivals({ prospects }: { prospects: Prospects }): Content {
  const rivals = prospects.data?.rivals ?? [];
  const choice = rivals.length > 1 ? "The dice pick one of these seats, the" : "This seat is the";
  const note = muted(`${choice} nearest to your deck in might. Entries ahead of yours can change that.`);
  const none = muted("Nobody yet. Whoever enters next can meet your deck.");
  const known = rivals.length > 0 ? [list("lines", rivals.map(rivalLine)), note] : none;
  return (
    <Panel title="Likely rivals">{setback(prospects) ?? (prospects.isPending ? loading() : known)}</Panel>
  );
}

function rivalLine({ id, account, might, lineup, win_percent }: Rival): Content {
  return (
    <li class="rival" key={id}>
      <div>
        {player(account)}
        <small class="detail">Might {count(might)}</small>
        <b>You win {win_percent}%</b>
        {bar(win_percent / 100)}
      </div>
      {hand(lineup)}
    </li>
  );
}
