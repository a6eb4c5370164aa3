// Shelves of cards to pick from. Each shelf is one Tab stop, and the arrow keys move along it.

import { useState } from "preact/hooks";
import { keep, kept } from "../lib";
import type { Card } from "../server";
import { type Content, Input, Section, muted } from "../ui";
import { caption, face, summary } from "./faces";
import { searchedId } from "./search";

type Picking = {
  picked: number[];
  atFault?: number[];
  onPick: (card: Card, isOn: boolean) => void;
  footnote?: (card: Card) => Content;
};

const MOST_WITHOUT_SEARCH = 8;

/** Empty shelves are left out. A picked card shows whatever the search is. */
export function Picker({ shelves, ...picking }: Picking & { shelves: [title: string, Card[]][] }): Content {
  const all = shelves.flatMap(([, cards]) => cards);
  const search = kept<string>("shelf search") ?? "";
  const shelf = ([title, cards]: [string, Card[]]) => {
    const shown = cards.filter((card) => picking.picked.includes(card.id) || isFound(card, search));
    return shown.length > 0 && <Shelf key={title} title={title} cards={shown} {...picking} />;
  };
  return (
    <>
      {(search || all.length > MOST_WITHOUT_SEARCH) && (
        <Input
          type="search"
          label="Find a card"
          placeholder="Name or #id"
          value={search}
          onChange={(text) => keep("shelf search", text)}
          // Enter would send a form that is around the shelves.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      {search && !all.some((card) => isFound(card, search)) && muted("No card matches.")}
      {shelves.map(shelf)}
    </>
  );
}

function isFound(card: Card, search: string): boolean {
  const id = searchedId(search);
  if (id) return card.id === Number(id);
  const [known, wanted] = [`${card.name} ${summary(card)}`, search].map((text) => text.toLowerCase());
  return wanted.split(/\s+/).every((word) => known.includes(word) || word === `#${card.id}`);
}

function Shelf({ title, cards, ...picking }: Picking & { title: string; cards: Card[] }): Content {
  const [visited, setVisited] = useState<number>();
  const tabStop = cards.find(({ id }) => id === visited) ?? cards[0];
  const tile = (card: Card) => (
    <button
      type="button"
      key={card.id}
      class={picking.atFault?.includes(card.id) ? "tile at-fault" : "tile"}
      aria-pressed={picking.picked.includes(card.id)}
      tabIndex={card === tabStop ? 0 : -1}
      onFocus={() => setVisited(card.id)}
      onClick={() => picking.onPick(card, !picking.picked.includes(card.id))}
    >
      {[face(card), caption(card), picking.footnote?.(card)]}
    </button>
  );
  return (
    <Section title={title}>
      <div class="card-grid compact" role="toolbar" onKeyDown={moveFocus}>
        {cards.map(tile)}
      </div>
    </Section>
  );
}

function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const tiles = [...event.currentTarget.children] as HTMLElement[];
  const at = tiles.indexOf(event.target as HTMLElement);
  const row = tiles.filter(({ offsetTop }) => offsetTop === tiles[0].offsetTop).length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row, Home: -at, End: tiles.length };
  const step = steps[event.key as keyof typeof steps];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  tiles[Math.min(at + step, tiles.length - 1)]?.focus();
}
