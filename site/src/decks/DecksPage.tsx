// Trying decks, and taking one to the Battle Center.

import { SignedIn } from "../accounts";
import { SET_CHOICES, useSet } from "../cards";
import { deckSource, hasLadder, ladderPath } from "../ladder/sets";
import { navigate } from "../lib";
import { Price, transact } from "../outbox";
import { type Action, type Schemas, deployment } from "../server";
import { type Content, Page, Paged, Section, Table, Tabs, ask, button, empty, link, when } from "../ui";
import { DeckBuilder } from "./DeckBuilder";
import { useDeck } from "./use-deck";

const LEAD = "Try a deck against a rival, train it on wild monsters, then take it to a fight.";

export function DecksPage(): Content {
  return (
    <Page title="Decks" lead={LEAD}>
      <SignedIn purpose="to build a deck">{({ address }) => <Decks owner={address} />}</SignedIn>
    </Page>
  );
}

function Decks({ owner }: { owner: string }): Content {
  const chosen = useSet();
  const set = chosen.value;
  const deck = useDeck(owner, { set });
  function challenge(): void {
    const action: Action = { type: "challenge", deck: deck.finish() };
    const price = <Price action={action} listed={deployment().costs.challenge} />;
    const content = [<p>Your monsters fight in the order listed, and their items wear.</p>, price];
    ask("Challenge wild monsters", content, "Pay and fight", (cancelled) => transact(action, cancelled));
  }
  function takeToLadder(): void {
    deckSource(owner, set).onChange("own");
    navigate(ladderPath(set));
  }

  const training = [
    button("Challenge wild monsters", challenge),
    <small>A win in a challenge raises each monster by one level.</small>,
    link("/practice/decks", "Practise against the bot", "button"),
  ];
  const history = <Paged route="/v1/challenges" params={{ account: owner, limit: 5 }} draw={challenges} />;
  return (
    <>
      <Tabs label="Set" choices={SET_CHOICES} {...chosen} />
      <DeckBuilder key={set} deck={deck} isOrdered>
        {link(`/duels/new?set=${set}`, "Duel with this deck", "button primary")}
        {hasLadder(set) && button("Take it to the ladder", takeToLadder)}
        {set === "natomon" && training}
      </DeckBuilder>
      {set === "natomon" && <Section title="Your challenges">{history}</Section>}
    </>
  );
}

function challenges(items: Schemas["Challenge"][]): Content {
  const rows = items.map(({ id, status, winner, requested }) => [
    link(`/challenges/${id}`, `Challenge #${id}`),
    { pending: "Waiting", refunded: "Refunded", fought: ["Won", "Lost", "Drawn"][winner ?? 2] }[status],
    when(requested.time),
  ]);
  if (rows.length === 0) return empty("No challenges yet.");
  return <Table columns={["Replay", "Result", "When"]} rows={rows} />;
}
