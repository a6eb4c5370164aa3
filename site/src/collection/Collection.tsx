// An account's cards, as the best block has them.

import { SETS, SET_CHOICES, badge, badges, caption, face, namedSet, tile, tileGrid } from "../cards";
import { movesOf, useArrivals } from "../cards";
import { setSearch, useSearch } from "../lib";
import { leavingCards } from "../outbox";
import { type Card, type Traits, chain } from "../server";
import { type Choices, type Content, Paged, Section, Tabs, empty, link } from "../ui";

const CHOICES: Choices = [["", "All"], ...SET_CHOICES];
const PAGE_SIZE = 18;

export function Collection({ owner, isMine }: { owner: string; isMine: boolean }): Content {
  const set = namedSet(useSearch());
  const moves = movesOf(owner);
  const { arrivals } = useArrivals(owner, set);
  const finalized = chain.value?.finalized ?? 0;
  const mint = isMine && link(set ? `/mint#${set}` : "/mint", "Mint some", "button primary");
  const wayOn = mint || link("/cards", "See the gallery", "button");

  function heldTile(card: Card | Traits): Content {
    const move = moves.get(card.id);
    const isIndexed = "minted" in card;
    // The badges already tell of the cards that this browser is sending away.
    const hasLeft = move?.isHeld === false && !leavingCards().includes(card.id);
    const mark = hasLeft ? "On its way out" : move?.isHeld && move.block > finalized && "Not final yet";
    const [href, marks] = [isIndexed ? `/cards/${card.id}` : undefined, isIndexed && badges(card)];
    return tile(
      card.id,
      href,
      face(card),
      caption(card),
      marks,
      mark && <span class="row">{badge(mark)}</span>,
    );
  }
  function grid(indexed: Card[], isFirstPage: boolean): Content {
    const added = arrivals.filter((card) => isFirstPage && !indexed.some(({ id }) => id === card.id));
    const cards = [...added, ...indexed].sort((a, b) => b.id - a.id);
    if (cards.length === 0) return empty(`No ${set ? SETS[set].title : "cards"} here yet.`, wayOn);
    return tileGrid(cards.map(heldTile));
  }
  return (
    <Section title="Collection">
      <div class="spread">
        <Tabs label="Set" choices={CHOICES} value={set ?? ""} onChange={(set) => setSearch({ set })} />
        <div class="row">
          {link(`/cards?owner=${owner}${set ? `&set=${set}` : ""}`, "Filter and sort in the gallery")}
          {isMine && link("/sell", "Sell cards", "button")}
        </div>
      </div>
      <Paged route="/v1/cards" params={{ owner, set, sort: "-id", limit: PAGE_SIZE }} draw={grid} />
    </Section>
  );
}
