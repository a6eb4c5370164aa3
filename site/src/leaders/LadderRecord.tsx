// An account's places on the ladders, in this season and past ones, and its fights there.

import { player } from "../accounts";
import { SETS } from "../cards";
import { ratingChange } from "../contests/Result";
import { record } from "../lib";
import type { Item } from "../server";
import { type Content, Paged, Section, Table, detail, empty, line, link, list, say, when } from "../ui";
import { standingsPath } from "./seasons";
import { medal } from "./tables";

const PAGE_SIZE = 6;

export function LadderRecord({ address }: { address: string }): Content {
  const drawFights = (fights: Item<"/v1/ladder/fights">[]) =>
    list(
      "lines feed panel",
      fights.map((it) => fightLine(address, it)),
      "Fights",
    );
  const none = empty("No ladder fights yet.", link("/ladder", "Go to the ladder", "button"));
  return (
    <Section title="Ladder">
      <Paged
        route="/v1/accounts/{address}/seasons"
        params={{ address, limit: PAGE_SIZE }}
        draw={placesTable}
      />
      <Paged
        route="/v1/ladder/fights"
        params={{ account: address, limit: PAGE_SIZE }}
        draw={drawFights}
        none={none}
      />
    </Section>
  );
}

function placesTable(places: Item<"/v1/accounts/{address}/seasons">[]): Content {
  const rows = places.map((it) => [
    link(standingsPath(it.set, it.season), `${SETS[it.set].title}, season ${it.season}`),
    medal(it.rank),
    [<b>{it.elo}</b>, detail(record(it))],
  ]);
  return rows.length > 0 && <Table columns={["Ladder", "Place", "Rating"]} rows={rows} />;
}

function fightLine(account: string, fight: Item<"/v1/ladder/fights">): Content {
  const { id, set, entrant, rival, winner, fought } = fight;
  const [side, other, noun] = account === entrant ? [0, rival, "Fight"] : [1, entrant, "Defence"];
  const outcome = winner === null ? "drew with" : winner === side ? "beat" : "lost to";
  const text = say`${link(`/ladder/${id}`, `${noun} #${id}`)}: ${outcome} ${player(other)}`;
  const rating = detail([SETS[set].title, " · ", ratingChange(fight, side)]);
  return line([text, rating], <small>{when(fought.time)}</small>, id);
}
