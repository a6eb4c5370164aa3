// A ladder's seats and fights, as lines.

import { me, player } from "../accounts";
import { cardName, face } from "../cards";
import { cardsIn } from "../decks/slots";
import { count } from "../lib";
import type { Item, LadderSet, Slot } from "../server";
import { type Content, Paged, empty, line, link, list, muted, say, tag, term, when } from "../ui";
import type { Seat } from "./sets";

const FIGHTS_A_PAGE = 10;

/** A deck's cards, small and side by side. */
export function hand(lineup: Slot[]): Content {
  const faces = cardsIn(lineup).map((card) =>
    link(`/cards/${card.id}`, face(card, cardName(card)), "", { title: cardName(card) }),
  );
  return <div class="hand">{faces}</div>;
}

export function seatList(seats: Seat[]): Content {
  if (seats.length === 0) return empty("Every seat is free.");
  const order = muted(
    say`Newest first. A ${term("seat")} defends until its player enters again, or newer ones push it off.`,
  );
  return [order, list("lines", seats.map(seatLine))];
}

function seatLine({ id, account, might, lineup, entered }: Seat): Content {
  return (
    <li class="seat" key={id}>
      <div>
        {player(account)} {account === me.value?.address && tag("Your seat")}
        <small class="detail">{say`Might ${count(might)} · ${link(`/ladder/${id}`, ["entered ", when(entered.time)])}`}</small>
      </div>
      {hand(lineup)}
    </li>
  );
}

export function Fights({ set }: { set: LadderSet }): Content {
  const draw = (fights: Item<"/v1/ladder/fights">[]) => list("lines feed", fights.map(fightLine));
  const none = empty("Nobody has fought here yet.");
  return <Paged route="/v1/ladder/fights" params={{ set, limit: FIGHTS_A_PAGE }} draw={draw} none={none} />;
}

function fightLine({ id, entrant, rival, winner, fought }: Item<"/v1/ladder/fights">): Content {
  const outcome = ["beat", "lost to", "drew with"][winner ?? 2];
  const text = say`${link(`/ladder/${id}`, `Fight #${id}`)}: ${player(entrant)} ${outcome} ${player(rival)}`;
  return line(text, <small>{when(fought.time)}</small>, id);
}
