// What a match and a practice both show of a fight: the stage, the options, the teams and the log.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Stage } from "../replay/Stage";
import { EMPTY_SCENE, scenes } from "../replay/scenes";
import type { Battle, Side, Slot } from "../server";
import { type Children, type Content, focusOn, row, signButton } from "../ui";
import { Choices } from "./Choices";
import { useKeys } from "./keys";
import { usePlayback } from "./playback";
import { bench } from "./team";
import { Log, commentary } from "./telling";

/** The children go above the options, the `tools` below them, and the `aside` beside the message. */
interface Props extends Children, Partial<Record<"aside" | "tools" | "result" | "hint", Content>> {
  battle: Battle;
  /** A practice has no minted cards, and so empty lineups. */
  sides: { name: Content; title: string; owner?: Content; lineup: Slot[] }[];
  reader: Side | null;
  /** Whether the reader's choice is due, is not due, or will be no more. Null if none can be made here. */
  turn: "open" | "closed" | "fought" | null;
  isUrgent?: boolean;
  message: string;
  onChoice: (choice: string) => void;
}

const hasFocus = (region: Element) => region.contains(document.activeElement);

export function Board(props: Props): Content {
  const { battle, sides, reader, turn } = props;
  const lineups = sides.map(({ lineup }) => lineup);
  const { log: steps, winner, over } = battle;
  const all = useMemo(() => scenes({ steps, winner }, lineups, reader), [battle, reader]);
  const film = over ? all : all.slice(0, -1);
  const { from, played, skip } = usePlayback(film, props.isUrgent);
  const [shown, isBehind] = [film.slice(0, played), played < film.length];
  const [scene, near, isOpen] = [shown.at(-1) ?? EMPTY_SCENE, reader ?? 0, turn === "open" && !isBehind];
  useKeys({ escape: isBehind ? skip : undefined });
  // The last step's options and hint stay, so that the new ones don't give its outcome away.
  const held = useRef(props);
  if (!isBehind) held.current = props;

  const desk = useRef<HTMLDivElement>(null);
  const showsResult = Boolean(props.result) && !isBehind;
  useLayoutEffect(() => {
    const result = desk.current?.querySelector(".result");
    focusOn(result);
    result?.scrollIntoView({ block: "nearest" });
  }, [showsResult]);
  // After a knock-out the focused attack is gone, and a keyboard user must not start again from the top.
  const hadFocus = desk.current && hasFocus(desk.current);
  useLayoutEffect(() => {
    if (!hadFocus || [...(desk.current?.children ?? [])].some(hasFocus)) return;
    const option = desk.current?.querySelector<HTMLElement>(".choice");
    if (option) option.focus({ preventScroll: true });
    else focusOn(desk.current);
  });

  const status = (
    <b role="status" class={isOpen ? "due" : ""}>
      {isBehind ? "Playing the turn…" : props.message}
    </b>
  );
  const skipping = signButton("Skip", "Skip the animation", skip);
  const choosing = { battle: held.current.battle, side: near, isOpen, onChoice: props.onChoice };
  const team = (side: number) => (
    <section class={`panel team ${side === near ? "near" : "far"}`} aria-label={sides[side].title}>
      <div class="pair">{[<h2>{sides[side].title}</h2>, sides[side].owner]}</div>
      {bench(battle.benches[side].monsters, scene, side)}
    </section>
  );
  const names = sides.map(({ name }) => name);
  const sizes = lineups.map(({ length }, side) => length || battle.benches[side].monsters.length);
  return (
    <div class="match">
      <section class="replay" aria-label="Arena">
        <Stage set="natomon" scene={scene} step={played} names={names} sizes={sizes} near={near} />
        {commentary(shown, from)}
        <div class="desk stack" ref={desk}>
          <div class="spread">
            {row(status, isBehind && skipping)}
            {props.aside}
          </div>
          {props.children}
          {held.current.hint}
          {turn && (turn !== "fought" || isBehind) && <Choices {...choosing}>{props.tools}</Choices>}
          {showsResult && props.result}
        </div>
      </section>
      <div class="teams">{[near, 1 - near].map(team)}</div>
      <Log played={shown} near={near} />
    </div>
  );
}
