// An animated replay that can be paused, stepped through and scrubbed.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Side, Slot } from "../server";
import { type Content, Select, button, signButton } from "../ui";
import { Stage, prefersStillness } from "./Stage";
import { type Fight, scenes } from "./scenes";
import { type FightKind, whose } from "./wording";

/** `mine` is the reader's side. Wild monsters have an empty lineup. */
type Sides = { lineups: Slot[][]; names: Content[]; mine: Side | null };
/** `spoils` are shown with the result. */
type Props = Sides & { replay: Fight; kind?: FightKind; spoils?: Content; onEnd?: () => void };

const SCENE_MS = 1300;
const SPEEDS = ["1", "2", "4"].map((speed) => [speed, `${speed}×`] as const);

export function Replay({ replay, kind, lineups, names, mine, spoils, onEnd }: Props): Content {
  const film = useMemo(() => scenes(replay, lineups, mine, kind), [replay, lineups, mine]);
  const [[step, isPlaying], setPlace] = useState([0, !prefersStillness()]);
  const [speed, setSpeed] = useState("1");
  const last = film.length - 1;
  const goTo = (to: number, plays = false) => setPlace([Math.max(0, Math.min(last, to)), plays && to < last]);
  useLayoutEffect(() => {
    if (step === last) onEnd?.();
    const timer = isPlaying ? setTimeout(goTo, SCENE_MS / Number(speed), step + 1, true) : undefined;
    return () => clearTimeout(timer);
  }, [step, isPlaying, speed]);

  const ending = replay.winner === null ? "It is a draw." : [names[replay.winner], " wins!"];
  const sizes = lineups.map(({ length }) => length || lineups[0].length);
  const toggle = isPlaying ? "Pause" : step === last ? "Watch again" : "Play";
  const jump = (sign: string, label: string, to: number) => signButton(sign, label, () => goTo(to), "");
  const slider = { min: 0, max: last, value: step, "aria-valuetext": `Step ${step + 1} of ${film.length}` };
  // A lane's result is told only once the replay has passed it.
  const passed = step === last ? Infinity : (film[step].lane ?? 1) - 1;
  const lanes = replay.lanes?.map(({ names: pair, winner }, index) => (
    <li class="spread" aria-current={index === passed}>
      <span>
        {`Lane ${index + 1}: `}
        {index < passed ? [<b>{pair[winner]}</b>, ` beat ${pair[1 - winner]}`] : pair.join(" vs ")}
      </span>
      {index < passed && <small>{whose(winner, mine, kind)} lane</small>}
    </li>
  ));
  const transcript = film.map(({ text }) => <li>{text ?? ending}</li>);
  return (
    <section class="replay" aria-label="Replay" style={{ "--speed": speed }}>
      <Stage set={lineups[0][0].card.set} scene={film[step]} step={step} names={names} sizes={sizes} />
      {/* A screen reader could not keep up with the running commentary. */}
      <p class="commentary" aria-live={isPlaying ? "off" : "polite"}>
        <span>{film[step].text ?? ending}</span>
        {step === last && <small>{spoils}</small>}
      </p>
      <div class="transport">
        {jump("«", "First step", 0)}
        {jump("‹", "Previous step", step - 1)}
        {button(toggle, () => goTo(step === last ? 0 : step, !isPlaying), "primary")}
        {jump("›", "Next step", step + 1)}
        {jump("»", "Skip to the result", last)}
        <input type="range" aria-label="Step" {...slider} onInput={(it) => goTo(+it.currentTarget.value)} />
        <Select bare label="Speed" choices={SPEEDS} value={speed} onChange={setSpeed} />
      </div>
      {lanes && <ol class="lines lanes" aria-label="Lanes" children={lanes} />}
      <details>
        <summary>Blow by blow</summary>
        <ol class="transcript">{transcript}</ol>
      </details>
    </section>
  );
}
