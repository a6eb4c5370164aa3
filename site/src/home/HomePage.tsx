// The front page. Its top needs no chain, and its HTML encloses the answers that the rest needs.

import type { VNode } from "preact";
import { Activity } from "../activity/Activity";
import { OnceStarted } from "../app/startup";
import { cardGrid, fan } from "../cards/faces";
import { SETS, SET_NAMES } from "../cards/sets";
import { count } from "../lib";
import { PredecessorNotice } from "../older/notes";
import { type Card, type Schemas, type SetName, can, useGet } from "../server";
import { Facts, Panel, Section, empty, link, loaded, money, muted } from "../ui";

const PITCH =
  "Three card games on one Polkadot chain. Your cards are yours, no roll is known before you commit, and every fight can be replayed blow by blow.";

const HAND = [
  ["natomon", 2],
  ["elemental", 1],
  ["natomon", 1],
  ["gabimon", 1],
  ["gabimon", 0],
] as const;

export function HomePage(): VNode {
  return (
    <>
      <header class="hero">
        <div class="stack">
          <h1>
            Collect monsters. <em>Duel on fair dice.</em>
          </h1>
          {muted(PITCH)}
          <div class="row">
            {link("/practice", "Play now", "button primary large")}
            {link("/mint", "Open a pack", "button large")}
            {link("/duels", "Find a duel", "button large")}
          </div>
          <small>
            Your first fight is against the bot, with a lent deck. It needs no wallet and no tokens.
          </small>
        </div>
        {fan(HAND.map(([set, index]) => [set, SETS[set].samples[index]]))}
      </header>
      <OnceStarted>{() => <FromChain />}</OnceStarted>
    </>
  );
}

function FromChain(): VNode {
  const stats = useGet("/v1/stats", {});
  const cards = useGet("/v1/cards", { sort: "-id", limit: 6 });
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

function totals({ cards, duels, matches, pot }: Schemas["Stats"]): VNode {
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

function newest({ items }: { items: Card[] }): VNode {
  const mint = link("/mint", "Mint the first", "button");
  return items.length > 0 ? cardGrid(items) : empty("No card has been minted yet.", mint);
}

function teaser(set: SetName): VNode {
  return (
    <a class={`panel teaser ${set}`} href={`/cards?set=${set}`}>
      {fan(SETS[set].samples.map((name) => [set, name]))}
      <div class="stack">
        <h2>{SETS[set].title}</h2>
        {muted(SETS[set].pitch)}
      </div>
    </a>
  );
}
