// The deck builder: the player's cards, beside the deck and what can be done with it.

import type { Terms } from "#play";
import { useEffect, useRef, useState } from "preact/hooks";
import { count, plural, sentence } from "../lib";
import { type Children, type Content, Panel, button, empty, loaded, muted, notice, term } from "../ui";
import { ChosenCards, type Controls } from "./ChosenCards";
import { Shelves } from "./Shelves";
import { Verdict } from "./Verdict";
import { RivalPanel, useRivals } from "./rivals";
import { simulate } from "./simulator";
import { SQUAD, slotsOf } from "./slots";

/** The children go under the deck. */
export function DeckBuilder({ children, ...controls }: Children & Controls): Content {
  const { deck } = controls;
  const { slots, owned, offered, fault, might, collection } = deck;
  const { terms } = deck.draft;
  const rivals = useRivals(deck);
  const workbench = useRef<HTMLDivElement>(null);
  const [answering, setAnswering] = useState<Content>(null);
  const latest = useRef("");
  const state = (latest.current = deck.text + rivals.question);

  /** A suggestion is dropped if the deck or its rivals have changed meanwhile. */
  async function takeBestDeck(): Promise<boolean> {
    if (!rivals.question) throw new Error("First choose whom to try the deck against.");
    const found =
      rivals.query.data ?? (await rivals.query.refetch({ cancelRefetch: false, throwOnError: true })).data;
    const best = found && (await simulate("suggest", owned, found.decks, terms));
    if (!best || state !== latest.current || !workbench.current) return false;
    deck.change(slotsOf(best, owned));
    return true;
  }
  async function suggest(): Promise<void> {
    if (!(await takeBestDeck())) return;
    // On a phone, the button may be at the foot of the screen, with the deck below it.
    requestAnimationFrame(() =>
      workbench.current?.querySelector(".deck")?.scrollIntoView({ block: "nearest" }),
    );
  }
  useEffect(() => {
    if (!offered || slots.length > 0 || owned.length === 0) return;
    setAnswering(muted("Finding your best answer…"));
    takeBestDeck().then(
      () => setAnswering(null),
      (error) => setAnswering(notice(sentence(error), "bad")),
    );
  }, [collection.data]);

  // An unfinished squad has no card at fault.
  const isShort = terms.set === "elemental" && slots.length < (terms.squad ?? (slots.length > 1 ? SQUAD : 1));
  const atFault = isShort ? [] : (fault?.cards ?? []);
  const reason = isShort
    ? notice(`Pick ${plural(SQUAD - slots.length, "more card")} for a squad.`)
    : notice(fault?.message, "bad");
  const report = deck.isLegal ? <Verdict deck={deck} rivals={rivals} /> : <div class="fault">{reason}</div>;
  const cap = typeof terms.might_cap === "number" && `, and the cap is ${count(terms.might_cap)}`;
  return (
    <div class={`workbench ${offered ? "" : "builder"} ${terms.set}`} ref={workbench}>
      {loaded(collection, () => (
        <Shelves deck={deck} atFault={atFault} />
      ))}
      <Panel title="Your deck" class="deck">
        {button("Suggest a deck", suggest, "", { disabled: !collection.data })}
        {slots.length > 0 ? <ChosenCards {...controls} atFault={atFault} /> : empty(hint(terms))}
        {might !== undefined && muted("Its ", term("might"), ` is ${count(might)}`, cap, ".")}
        <div class="stack" aria-live="polite" children={slots.length > 0 ? report : answering} />
        {children}
      </Panel>
      {!offered && <RivalPanel rivals={rivals} />}
    </div>
  );
}

function hint({ set, squad }: Terms): string {
  if (set === "natomon") return "Pick monsters, then items for them to hold.";
  if (set === "gabimon" || squad === 1) return "Pick the card that will fight.";
  return `Pick a squad of three${squad ? "" : ", or one card"}.`;
}
