// Whether a deck is legal, and how it fares against its rivals.

import { playerName } from "../accounts";
import { count, plural } from "../lib";
import type { Schemas } from "../server";
import { type Content, bar, barLine, code, link, notice } from "../ui";
import { type Rivals, described, setback } from "./rivals";
import { simulate, useOutcome } from "./simulator";
import type { Deck } from "./use-deck";

const LEGAL = "This deck is legal.";

export function Verdict({ deck, rivals: { question, query } }: { deck: Deck; rivals: Rivals }): Content {
  const found = query.data;
  const odds = useOutcome(found && [question, deck.text], async () =>
    simulate("estimate", deck.draft, found?.decks ?? []),
  );
  // A builder with a choice of rival tells of their failure beside that choice.
  if (!found || !odds.data) return [notice(LEGAL, "good"), setback(odds) ?? (deck.offered && setback(query))];
  const { win_percent, fights, draws, rivals } = odds.data;
  const against = deck.offered ? `the deck of ${playerName(deck.offered.opener)}` : described(found)[0];
  const drawn = draws > 0 ? `, and drew ${count(draws)}` : "";
  return [
    notice(
      `${LEGAL} It won ${win_percent}% of ${count(fights)} simulated fights against ${against}${drawn}.`,
      "good",
    ),
    bar(win_percent / 100),
    rivals.length > 1 && (
      <details>
        <summary>Against each of {plural(rivals.length, "deck")}</summary>
        <ul class="bars matchups">{rivals.map(matchup)}</ul>
      </details>
    ),
  ];
}

function matchup({ duel, side, seat, deck, win_percent }: Schemas["Matchup"]): Content {
  const ofDuel = duel !== null && link(`/duels/${duel}`, `#${duel} ${side ? "accepter" : "opener"}`);
  const name = ofDuel || (seat === null ? code(deck) : link(`/ladder/${seat}`, `Seat #${seat}`));
  return barLine(name, bar(win_percent / 100), `${win_percent}%`);
}
