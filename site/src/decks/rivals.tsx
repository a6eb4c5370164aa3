// The decks that a deck is tried against, and the controls that choose them.

import { type Against, type Opposition, type Terms, parseAddress, parseAgainst } from "#play";
import { playerName } from "../accounts";
import { hasLadder } from "../ladder/sets";
import { attempt, keep, kept, sentence } from "../lib";
import { type Query, get, getAll } from "../server";
import { type Choices, type Content, Input, Panel, Select, button, notice } from "../ui";
import { simulate, useOutcome } from "./simulator";
import { deckText } from "./slots";
import type { Deck } from "./use-deck";

type Choice = { kind: keyof typeof KINDS; text: string };
/** `decks` are for the simulator. Other rivals `standIn` for those that were asked for, if there were none. */
type Found = { decks: Uint8Array; against: Against | null; standIn?: boolean };
/** `question` is null until the choice is complete. */
export type Rivals = { kinds: Choices; choice: Choice; question: string | null; query: Query<Found | null> };

const KINDS = {
  recent: "Recent fights",
  ladder: "The ladder",
  account: "An account's cards",
  deck: "One deck",
  random: "Random decks",
};
const FLATTERY = "Random decks flatter yours: real rivals choose theirs.";

/** The player's own choice outranks the account or the ladder that the deck will meet. */
export function useRivals({ owner, offered, rival, seats, draft: { terms } }: Deck): Rivals {
  const kinds = Object.entries(KINDS).filter(([kind]) => kind !== "ladder" || hasLadder(terms.set));
  const usual: Choice = { kind: rival ? "account" : seats ? "ladder" : "recent", text: rival ?? "" };
  const chosen = kept<Choice>("rival");
  const choice = chosen && kinds.some(([kind]) => kind === chosen.kind) ? chosen : usual;
  const isTyped = choice.kind === "account" || choice.kind === "deck";
  const named = offered ? deckText(offered.slots) : isTyped ? choice.text : choice.kind;
  const asked = [Boolean(offered), choice.kind, named, owner, terms, seats?.map(({ id }) => id)];
  const question = named ? JSON.stringify(asked) : null;
  const query = useOutcome(question, async (): Promise<Found | null> => {
    const against = offered ? null : read(choice);
    const lineup = offered?.slots ?? [];
    const decks = await simulate(
      "findRivals",
      against ? await fetched(against, owner, terms) : { type: "offer", lineup },
      terms,
    );
    const found = decks ?? (against && (await simulate("findRivals", { type: "random" }, terms)));
    return found && { decks: found, against, standIn: !decks };
  });
  return { kinds, choice, question, query };
}

function read({ kind, text }: Choice): Against {
  if (kind === "account") return { type: "account", address: parseAddress(text) };
  const against = attempt(() => parseAgainst(kind === "deck" ? text : kind)).value;
  if (against?.type !== kind)
    throw new Error("That is not a deck. Write its cards' ids, as in 12+7,9:first.");
  return against;
}

async function fetched(against: Against, player: string, { set }: Terms): Promise<Opposition> {
  if (against.type === "random") return against;
  if (against.type === "deck")
    return { ...against, cards: await getAll("/v1/cards", { ids: against.cards }) };
  if (against.type === "account")
    return { type: "account", cards: await getAll("/v1/cards", { owner: against.address, set }) };
  if (against.type === "ladder")
    return { ...against, seats: hasLadder(set) ? (await get("/v1/ladder", { set })).items : [], player };
  const { items } = await get("/v1/duels", { set, status: "fought", limit: against.duels });
  return {
    type: "recent",
    duels: await Promise.all(items.map(({ id }) => get("/v1/duels/{id}", { id }))),
    player,
  };
}

/** A name, as in "against random decks", and how far odds against them can be trusted. */
export function described({ against, standIn }: Found): [name: string, caveat: string] {
  const who = against?.type === "account" && playerName(against.address);
  const lack = who
    ? `${who} has no cards that can play here`
    : `Nobody else has ${against?.type === "ladder" ? "a seat" : "fought a duel like this lately"}`;
  if (standIn) return ["random decks", `${lack}, so random decks stand in. ${FLATTERY}`];
  if (against?.type === "random") return ["random decks", FLATTERY];
  if (against?.type === "deck") return [`the deck ${against.deck}`, "The odds hold for that one deck only."];
  if (against?.type === "ladder")
    return ["its likely rivals on the ladder", "A deck meets one of the three seats nearest to it in might."];
  const guess = `This is a guess at the strongest decks among the cards of ${who}, who may play another.`;
  if (who) return [`the likely decks of ${who}`, guess];
  return [
    "recent decks",
    "These are the decks that others played in the latest duels. Your rival may play another.",
  ];
}

export function setback({ error, refetch }: Query<unknown>): Content {
  const again = button("Try again", refetch, "small");
  return error && notice(sentence(error), "bad", again);
}

export function RivalPanel({ rivals: { kinds, choice, question, query } }: { rivals: Rivals }): Content {
  const { kind, text } = choice;
  const note = query.data
    ? described(query.data)[1]
    : question
      ? "Finding rivals…"
      : "Type it, then press Enter.";
  const enter = ({ target }: Event) =>
    target instanceof HTMLInputElement && keep("rival", { kind, text: target.value.trim() });
  const choose = (kind: string) => keep("rival", { kind, text: "" });
  return (
    <Panel title="Your rival">
      <div class="rivals" onChange={enter}>
        <Select label="Try it against" choices={kinds} value={kind} onChange={choose} />
        {kind === "account" && <Input label="Rival's address" placeholder="0x… or 5…" defaultValue={text} />}
        {kind === "deck" && (
          <Input label="Rival's deck" placeholder="Card ids, as in 12+7,9:first" defaultValue={text} />
        )}
      </div>
      <div aria-live="polite">{setback(query) ?? <small>{note}</small>}</div>
    </Panel>
  );
}
