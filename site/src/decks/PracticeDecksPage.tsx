// Choosing the decks of a practice: the player's own, and any that was played lately.

import { me } from "../accounts";
import { asParams } from "../contests/lists";
import { PLURALS, contestName } from "../contests/names";
import { draft, navigate } from "../lib";
import { startPractice } from "../practice/saved";
import { type Kind, type Slot, can, get } from "../server";
import { type Content, Page, Panel, Section, Select, button, empty, link, loaded, row } from "../ui";
import { DeckBuilder } from "./DeckBuilder";
import { useOutcome } from "./simulator";
import { deckText } from "./slots";
import { useDeck } from "./use-deck";

/** Of duels, and of matches. */
const RECENT_FIGHTS = 5;

const heightsOf = (slots: Slot[]) =>
  deckText(slots, (card) => (card.set === "natomon" ? card.height : card.id));

const LEAD = "Try your own cards, or meet a deck that someone played lately.";

export function PracticeDecksPage(): Content {
  const owner = me.value?.address;
  const bots = draft("practice.bots", "");
  const choice = loaded(useOutcome("recent decks", recentDecks), (recent) => (
    <Select label="The bot plays" choices={[["", "A random deck"], ...recent]} {...bots} />
  ));
  function start(own: string | null): void {
    startPractice({ own, bots: bots.value || null });
    navigate("/practice");
  }
  const mint = link("/mint", "Get your own cards", "button");
  return (
    <Page title="Practise with other decks" lead={LEAD}>
      <Panel title="The bot's deck">
        {choice}
        {row(button("Practise with a lent deck", () => start(null), owner ? "" : "primary"))}
      </Panel>
      <Section title="Your own deck">
        {owner ? <OwnDeck owner={owner} start={start} /> : empty("You have no cards yet.", mint)}
      </Section>
    </Page>
  );
}

function OwnDeck({ owner, start }: { owner: string; start: (own: string) => void }): Content {
  const deck = useDeck(owner, { set: "natomon" });
  return (
    <DeckBuilder deck={deck} isMatch>
      {button(
        "Practise with this deck",
        () => deck.finish() && start(heightsOf(deck.slots)),
        "primary large",
      )}
      <small>Its items don't wear.</small>
    </DeckBuilder>
  );
}

/** Each distinct deck of the latest fights, by height, and what it is called. */
async function recentDecks(): Promise<[string, string][]> {
  async function latest(kind: Kind, status: "settled" | "fought") {
    const params = { ...asParams({ set: "natomon", status }), limit: RECENT_FIGHTS };
    const { items } = await get(`/v1/${PLURALS[kind]}`, params);
    return Promise.all(items.map(({ id }) => get(`/v1/${PLURALS[kind]}/{id}`, { id })));
  }
  const fights = await Promise.all([
    can("matches") ? latest("match", "settled") : [],
    latest("duel", "fought"),
  ]);
  const decks = new Map<string, string>();
  for (const fight of fights.flat())
    for (const slots of fight.lineups.filter((it) => !decks.has(heightsOf(it))))
      decks.set(heightsOf(slots), `${contestName(fight)}: ${slots.map(({ card }) => card.name).join(", ")}`);
  return [...decks];
}
