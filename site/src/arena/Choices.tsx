// The player's options in a step, by touch, mouse or keyboard.

import { botChoice } from "#play";
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { randomBytes, words } from "../lib";
import { healthBar } from "../replay/Stage";
import type { Battle, Schemas, Side } from "../server";
import { type Children, type Content, Tabs, button, row, tag } from "../ui";
import { useKeys } from "./keys";
import { elementTag, likeness } from "./team";

type Option = Schemas["ChoiceView"];
/** What the player has done in one step. */
type Marks = { element?: string; suggested?: Option; chosen?: string };
/** `isOpen` while a choice would be taken. The children are more tools. */
type Props = Children & { battle: Battle; side: Side; isOpen: boolean; onChoice: (choice: string) => void };

/** A key always means the same attack or monster, so that one pressed twice can't send a monster in. */
const keyOf = ({ choice, send }: Option) => (send === null ? choice.split(":")[1] : String(send + 3));

export function Choices({ battle, side, isOpen, onChoice, children }: Props): Content {
  const { active, monsters } = battle.benches[side];
  const pad = useRef<HTMLDivElement>(null);
  const marks = useMemo(() => signal<Marks>({}), [battle.step, battle.decks.join()]);
  const mark = (change: Marks) => void (marks.value = { ...marks.value, ...change });
  // A choice that was lost before it was saved, as when the seat changed tabs, can be made again.
  useLayoutEffect(() => void (isOpen && mark({ chosen: undefined })), [isOpen]);
  const { element = monsters[active ?? 0]?.element, suggested, chosen } = marks.value;
  useLayoutEffect(() => pad.current?.querySelector<HTMLElement>(":has(> .advice)")?.focus(), [suggested]);

  const mayChoose = isOpen && !chosen;
  const elements = [...new Set(battle.options.flatMap(({ attack }) => attack?.element ?? []))];
  const attacks = battle.options.filter(({ attack }) => attack && attack.element === element);
  const sends = battle.options.filter(({ send }) => send !== null);
  const shift = (to: string) => !chosen && mark({ element: to });
  function choose({ choice }: Option): void {
    if (!mayChoose) return;
    onChoice(choice);
    mark({ chosen: choice });
  }
  function suggest(): void {
    const choice = mayChoose && botChoice(battle, side, randomBytes());
    const option = battle.options.find((it) => it.choice === choice);
    // A copy moves the focus even when the same option is suggested again.
    if (option) mark({ suggested: { ...option }, element: option.attack?.element ?? element });
  }
  useKeys({
    ...Object.fromEntries([...attacks, ...sends].map((option) => [keyOf(option), () => choose(option)])),
    s: suggest,
    e: () => shift(elements[(elements.findIndex((it) => it === element) + 1) % elements.length]),
  });

  const verb = attacks.length > 0 ? "Switch to" : "Send";
  const control = (option: Option) => (
    <button
      type="button"
      key={keyOf(option)}
      class={`choice ${option.attack ? `attack element ${option.attack.element}` : "send"}`}
      aria-keyshortcuts={keyOf(option)}
      aria-disabled={!mayChoose}
      aria-pressed={option.choice === chosen}
      onClick={() => choose(option)}
    >
      {option.attack ? aboutAttack(option.attack) : aboutMonster(monsters[option.send ?? 0], verb)}
      {option.choice === suggested?.choice && tag("Suggested", "advice")}
      <kbd aria-hidden>{keyOf(option)}</kbd>
    </button>
  );
  const suggesting = button("Suggest a move", suggest, "small", {
    "aria-keyshortcuts": "S",
    "aria-disabled": !mayChoose,
  });
  const named = elements.map((it) => [it, words(it)] as const);
  const tabs = <Tabs label="Element" choices={named} value={element} onChange={shift} />;
  return (
    <>
      <div ref={pad} class="choices" role="group" aria-label="Your options">
        {elements.length > 1 && row(<small>Attack as</small>, tabs, <kbd>E</kbd>)}
        {[attacks, sends].map((group) => group.length > 0 && <div class="options">{group.map(control)}</div>)}
      </div>
      <div class="row tools">{[suggesting, children]}</div>
    </>
  );
}

function aboutAttack({ name, forecast, element, speed }: Schemas["AttackView"]): Content {
  const odds = forecast && [`${forecast.damage} damage`, `${forecast.chance}% to hit`];
  return (
    <span class="about">
      <b>{name}</b>
      {odds && <span class="forecast">{[<span>{odds[0]}</span>, " ", <span>{odds[1]}</span>]}</span>}
      <small>{`${words(element)} · speed ${speed}`}</small>
      {forecast?.weak && <small class="good">Hits a weakness</small>}
    </span>
  );
}

function aboutMonster(monster: Schemas["FighterView"], verb: string): Content {
  const state = <small>{[`${monster.hp} HP `, elementTag(monster)]}</small>;
  const about = [<b>{`${verb} ${monster.name}`}</b>, healthBar(monster.hp / monster.max_hp), state];
  return [likeness(monster), <span class="about">{about}</span>];
}
