// A fight in words, as far as the stage has played it.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../replay/scenes";
import { type Content } from "../ui";

/** The line before the last stays too, so that both blows of a turn can be read. */
export function commentary(played: Scene[], from: number): Content {
  const ofTurn = (scenes: Scene[]) => scenes.filter(({ text, turn }) => text && turn === played.at(-1)?.turn);
  const [told, untold] = [ofTurn(played).map(({ text }) => text), ofTurn(played.slice(from)).length];
  return (
    <p class="commentary" aria-live="polite">
      <small aria-hidden={untold <= 1}>{told.slice(-Math.max(untold, 2), -1).join(" ")}</small>
      <span>{told.at(-1) ?? "The teams take their places."}</span>
    </p>
  );
}

/** It scrolls with the fight, unless the reader has scrolled back. */
export function Log({ played, near }: { played: Scene[]; near: number }): Content {
  const list = useRef<HTMLOListElement>(null);
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = list.current ?? {};
  useLayoutEffect(() => {
    if (scrollHeight - scrollTop - clientHeight < 40) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [played.length]);
  const lines = played.flatMap(({ text, turn, side }, index) => [
    turn !== (played[index - 1]?.turn ?? 0) && <li class="turn-mark">Turn {turn}</li>,
    text && <li class={side === near ? "near" : "far"}>{text}</li>,
  ]);
  return (
    <section class="panel story" aria-label="Log">
      <h2>Log</h2>
      <ol ref={list} class="battle-log" tabIndex={0} aria-label="Blow by blow">
        {lines}
      </ol>
    </section>
  );
}
