// One entry of a ladder: the wait for its dice, and then its fight, or the seat that it took with none.

import { useState } from "preact/hooks";
import { me, player, playerLabel } from "../accounts";
import { setTag } from "../cards";
import { Lineup } from "../contests/Lineups";
import { ratingChange, victory } from "../contests/Result";
import { REFUNDED, ResultWait } from "../outbox";
import { Replay } from "../replay/Replay";
import type { Side } from "../server";
import { type Content, Page, empty, link, notice, pending, row, say, seedNote } from "../ui";
import { ladderPath } from "./sets";
import { type Fight, type Rated, useEntry } from "./use-entry";

export function FightPage({ id }: { id: string }): Content {
  const entry = useEntry(Number(id));
  if (entry.state === "loading") return pending(entry.query);
  if (entry.state === "other") {
    const request = link(`/requests/${id}`, "See the request", "button");
    return <Page title="No such fight">{empty(`Request #${id} is not an entry of a ladder.`, request)}</Page>;
  }
  if (entry.state === "fought") return <Fought fight={entry.fight} rated={entry.rated} />;

  const { set, entrant } = entry;
  const isOwn = entrant === me.value?.address;
  const lead = entrant && say`${isOwn ? "You" : player(entrant)} entered the ladder.`;
  const seated = `There was nobody to meet, so ${isOwn ? "your" : "the"} deck only took a seat. It defends that seat against later entrants.`;
  const actions = [set && setTag(set), link(set ? ladderPath(set) : "/ladder", "See the ladder", "button")];
  return (
    <Page title={`Ladder entry #${id}`} lead={lead} actions={actions}>
      {entry.state === "pending" && <ResultWait of={entry.queued} />}
      {entry.state === "refunded" && notice(REFUNDED)}
      {entry.state === "seated" && notice(seated, "good")}
    </Page>
  );
}

function Fought({ fight, rated }: { fight: Fight; rated?: Rated }): Content {
  const { id, set, entrant, rival, winner, lineups, replay, seed } = fight;
  const [hasWatched, setWatched] = useState(false);
  const players = [entrant, rival];
  const own = ([0, 1] as Side[]).find((side) => players[side] === me.value?.address) ?? null;
  const names = players.map((address) => playerLabel(address));
  const lead = say`${own === 0 ? "You" : player(entrant)} met ${own === 1 ? "your seat" : ["the seat of ", player(rival)]}.`;
  const ratings = players.map((address, side) => (
    <li class="spread">{[player(address), ratingChange(rated, side)]}</li>
  ));
  const onward = link(ladderPath(set), own === 0 ? "Fight again" : "Fight on the ladder", "button primary");
  const result = (
    <section class="panel stack result" aria-label="Result">
      {victory(players, winner, own)}
      <ul class="lines">{ratings}</ul>
      {row(onward)}
    </section>
  );
  const actions = [setTag(set), link(ladderPath(set), "See the ladder", "button")];
  return (
    <Page title={`Ladder fight #${id}`} lead={lead} actions={actions}>
      <Replay kind="ladder" {...{ replay, lineups, names }} mine={own} onEnd={() => setWatched(true)} />
      {hasWatched && result}
      <div class="columns">
        <Lineup title="Entrant" owner={entrant} slots={lineups[0]} />
        <Lineup title="Defender" owner={rival} slots={lineups[1]} />
      </div>
      {seedNote(seed)}
    </Page>
  );
}
