// The stage on which a fight's scenes are shown.

import { type Content, bar } from "../ui";
import type { Fighter, Scene } from "./scenes";

/** `names` and `sizes` are each side's player and number of monsters. `near` is the side on the left. */
type Props = { set: string; scene: Scene; step: number; names: Content[]; sizes: number[]; near?: number };

export function Stage({ set, scene, step, names, sizes, near = 0 }: Props): Content {
  function corner(side: number): Content {
    const [fighter, move] = [scene.fighters[side], scene.moves[side]];
    const [share, reading] = condition(fighter);
    const pip = (_: unknown, slot: number) => <i class={scene.teams[side][slot]?.isDown ? "out" : ""} />;
    // A new key starts the animation afresh, even when two scenes have the same pose.
    const figure = fighter && (
      <div key={step} class={`fighter ${move?.pose ?? ""} ${fighter.isDown ? "down" : ""}`}>
        <span class="body">
          <img src={fighter.image} alt="" />
        </span>
        {move && <span class="shout">{[move.shout, <small>{move.note}</small>]}</span>}
      </div>
    );
    return (
      <div class="corner">
        <div class="plate">
          <div>
            <small>{names[side]}</small>
            <span class="pips">{sizes[side] > 1 && Array.from({ length: sizes[side] }, pip)}</span>
          </div>
          <b>{fighter?.name ?? "…"}</b>
          {healthBar(share)}
          <span>{reading}</span>
        </div>
        <div class="floor">{figure}</div>
      </div>
    );
  }
  const turn = <span class="turn">{scene.turn > 0 ? [<small>Turn</small>, scene.turn] : "vs"}</span>;
  return <div class={`arena ${set}`}>{[corner(near), turn, corner(1 - near)]}</div>;
}

export const healthBar = (share: number): Content =>
  bar(share, share > 0.5 ? "fit" : share > 0.2 ? "hurt" : "spent");
export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

function condition(fighter: Fighter | undefined): [share: number, reading: string] {
  if (fighter?.chance !== undefined) return [fighter.chance / 100, `${fighter.chance}% chance`];
  return fighter?.fullHp ? [fighter.hp / fighter.fullHp, `${fighter.hp} / ${fighter.fullHp} HP`] : [0, ""];
}
