// The battles of a tournament.

import { cardName, portrait } from "../cards";
import type { Schemas } from "../server";
import { type Content, link } from "../ui";

export function gabimonLink(card: Schemas["Contender"]): Content {
  return link(`/cards/${card.id}`, [portrait(card), <span>{cardName(card)}</span>], "entrant");
}

export function roundName(round: number, rounds: number): string {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;
}

/** Both sides, each with the chance that it had. */
export function boutBox({ first, second, win_percent, winner }: Schemas["Bout"], title?: string): Content {
  const sides = [first, second].map((card, side) => (
    <div class={side === winner ? "won" : "lost"}>
      {card ? gabimonLink(card) : <span class="entrant">Arenabot</span>}
      {second && <small>{side === 0 ? win_percent : 100 - win_percent}%</small>}
      <b role="img" aria-label={side === winner ? "won" : "lost"}>
        {side === winner && "✓"}
      </b>
    </div>
  ));
  return <li class="bout">{[title && <small>{title}</small>, sides]}</li>;
}
