// One tournament. With 9,960 entrants it is read a page of a round, or one card's path, at a time.

import { useState } from "preact/hooks";
import { me } from "../accounts";
import { cardName, face } from "../cards";
import { plural, sentence, setSearch, useSearch } from "../lib";
import { ResultWait, useRequest } from "../outbox";
import { type Answer, type Schemas, useAll, useGet } from "../server";
import { type Choices, type Content, Input, Page, Paged, Panel, Section, Select } from "../ui";
import { empty, link, loaded, money, notice, say, seedNote, when } from "../ui";
import { boutBox, gabimonLink, roundName } from "./bouts";

type Tournament = Schemas["Tournament"];

const BRACKET_ROUNDS = 3;

export function TournamentPage({ id }: { id: string }): Content {
  const query = useGet("/v1/tournaments/{id}", { id: Number(id) });
  const queued = useRequest(query.data?.status === "pending" ? query.data.request : null);
  return loaded(query, (it) => (
    <Page
      title={`Tournament #${id}`}
      lead={say`${plural(it.entrants, "entrant")}, a pot of ${money(it.pot)}, ${when(it.requested.time)}.`}
    >
      {it.status === "pending" ? <ResultWait of={queued} /> : played(it)}
    </Page>
  ));
}

function played(tournament: Tournament): Content {
  const { id, champion, prizes, rounds, seed } = tournament;
  const next = link("/tournaments", "See the next pot", "button");
  if (!champion) return empty("There were too few entrants, so the pot carried over.", next);
  const all = Array.from({ length: rounds }, (_, index) => index + 1);
  const columns = all.slice(-BRACKET_ROUNDS).map((round) => <Column id={id} round={round} rounds={rounds} />);
  const winners = prizes.map(({ card, amount }) => (
    <li class="spread">{[gabimonLink(card), money(amount)]}</li>
  ));
  return (
    <>
      <section class="panel podium gabimon">
        {link(`/cards/${champion.id}`, face(champion, cardName(champion)), "champion")}
        <div class="stack">
          <h2>{champion.name} is the champion</h2>
          <ol class="lines">{winners}</ol>
        </div>
      </section>
      <Section title="The last rounds">
        <div class="bracket">{columns}</div>
      </Section>
      <PathFinder {...tournament} />
      {rounds > BRACKET_ROUNDS && (
        <Rounds id={id} choices={all.map((it) => [`${it}`, roundName(it, rounds)])} />
      )}
      {seedNote(seed)}
    </>
  );
}

const boxes = (bouts: Schemas["Bout"][], style?: string) => (
  <ol class={style}>{bouts.map((bout) => boutBox(bout))}</ol>
);

function Column({ id, round, rounds }: { id: number; round: number; rounds: number }): Content {
  const bouts = useGet("/v1/tournaments/{id}/rounds/{round}", { id, round });
  return (
    <div>
      <h3>{roundName(round, rounds)}</h3>
      {loaded(bouts, ({ items }) => boxes(items))}
    </div>
  );
}

function Rounds({ id, choices }: { id: number; choices: Choices }): Content {
  const search = useSearch();
  const [round] = choices.find(([it]) => it === search.get("round")) ?? choices[0];
  const params = { id, round: Number(round), limit: 24 };
  return (
    <Section title="Every bout">
      <div class="fields">
        <Select label="Round" choices={choices} value={round} onChange={(round) => setSearch({ round })} />
      </div>
      <Paged route="/v1/tournaments/{id}/rounds/{round}" params={params} draw={(it) => boxes(it, "bouts")} />
    </Section>
  );
}

function PathFinder({ id, rounds, request }: Tournament): Content {
  const followed = useSearch().get("card") ?? "";
  const [typed, setTyped] = useState(followed);
  const path = useGet("/v1/tournaments/{id}/cards/{card}", followed ? { id, card: Number(followed) } : null);
  const owned = useAll("/v1/cards", me.value && { owner: me.value.address, set: "gabimon" }).data ?? [];
  // A mint that was ahead of the draw in the queue takes part, even if it was still waiting for its dice.
  const mine = owned.filter(({ minted }) => (minted.request ?? 0) < request);
  const choices: Choices = [["", "Choose…"], ...mine.map((card) => [`${card.id}`, cardName(card)] as const)];
  const chosen = choices.some(([it]) => it === followed) ? followed : "";
  function follow(card: string): void {
    setTyped(card);
    setSearch({ card });
  }
  const result = path.error ? notice(sentence(path.error), "bad") : loaded(path, (it) => journey(it, rounds));
  return (
    <Panel title="Follow a card">
      <form class="fields finder" onSubmit={(event) => (event.preventDefault(), follow(typed))}>
        <Input label="Card id" type="number" min={1} required value={typed} onChange={setTyped} />
        <button>Show its path</button>
        {mine.length > 0 && (
          <Select label="Or one of yours" choices={choices} value={chosen} onChange={follow} />
        )}
      </form>
      <div class="stack" aria-live="polite">
        {followed && result}
      </div>
    </Panel>
  );
}

function journey(path: Answer<"/v1/tournaments/{id}/cards/{card}">, rounds: number): Content {
  const { card, champion, prize, bouts } = path;
  const result = champion ? "won the tournament" : `went out after ${plural(bouts.length - 1, "win")}`;
  return [
    <p>{[`${cardName(card)} ${result}`, prize !== "0" && [", and earned ", money(prize)], "."]}</p>,
    <ol class="bouts">{bouts.map((bout) => boutBox(bout, roundName(bout.round, rounds)))}</ol>,
  ];
}
