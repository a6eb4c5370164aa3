// The front page. Its top is written in index.html, which also encloses the answers that the rest needs.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Activity } from "../activity/Activity";
import { OnceStarted } from "../app/startup";
import { SETS, SET_NAMES, cardGrid, fan } from "../cards";
import { useHasLadderCards } from "../ladder/playable";
import { count } from "../lib";
import { PredecessorNotice } from "../older/notes";
import { type Card, type Schemas, type SetName, can, useGet } from "../server";
import { type Content, Facts, Panel, Section, empty, link, loaded, money, muted } from "../ui";

const hero = document.querySelector(".hero")!;

export function HomePage(): Content {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(hero), []);
  return [<div ref={holder} />, <OnceStarted>{() => <FromChain />}</OnceStarted>];
}

function FromChain(): Content {
  const stats = useGet("/v1/stats", {});
  const cards = useGet("/v1/cards", { sort: "-id", limit: 6 });
  const hasCards = useHasLadderCards();
  useLayoutEffect(() => void hero.classList.toggle("has-cards", hasCards), [hasCards]);
  return (
    <>
      <PredecessorNotice />
      {loaded(stats, totals)}
      <Section title="Fresh from the pack">{loaded(cards, newest)}</Section>
      <div class="columns">
        <div class="stack">{SET_NAMES.map(teaser)}</div>
        <Panel title="Happening now">
          <Activity />
        </Panel>
      </div>
    </>
  );
}

function totals({ cards, duels, matches, pot }: Schemas["Stats"]): Content {
  const sum = (of: "minted" | "for_sale") => SET_NAMES.reduce((total, set) => total + cards[set][of], 0);
  const figures = {
    "Cards minted": count(sum("minted")),
    "For sale": count(sum("for_sale")),
    Duels: count(duels),
    Matches: can("matches") ? count(matches) : null,
    "Tournament pot": money(pot),
  };
  return <Facts large of={figures} />;
}

function newest({ items }: { items: Card[] }): Content {
  const mint = link("/mint", "Mint the first", "button");
  return items.length > 0 ? cardGrid(items) : empty("No card has been minted yet.", mint);
}

function teaser(set: SetName): Content {
  const about = <div class="stack">{[<h2>{SETS[set].title}</h2>, muted(SETS[set].pitch)]}</div>;
  return link(`/cards?set=${set}`, [fan(set), about], `panel teaser ${set}`);
}
