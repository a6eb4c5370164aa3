// A fight's log as one picture for each step, so that a replay can jump anywhere.

import { artUrl, portraitUrl } from "../cards";
import { words } from "../lib";
import type { Schemas, Side, Slot } from "../server";
import { type FightKind, type Step, retell } from "./wording";

export type Fight = Pick<Schemas["Replay"], "steps" | "winner" | "lanes">;
/** A Gabimon has a `chance` in place of HP. */
export type Fighter = Record<"slot" | "hp" | "fullHp", number> &
  Record<"name" | "image", string> & { chance?: number; isDown?: boolean };
/** What a fighter does in one scene. `pose` is a list of classes. */
type Move = { pose: string; shout?: string; note?: string };

export interface Scene {
  /** The last scene has none, as it is about the players and not their cards. */
  text?: string;
  turn: number;
  /** From 1, in a duel between squads. */
  lane?: number;
  /** Whose step it is. */
  side?: Side;
  fighters: (Fighter | undefined)[];
  moves: (Move | undefined)[];
  /** By side and slot, each fighter that has been on the field. */
  teams: (Fighter | undefined)[][];
}

export const EMPTY_SCENE: Scene = { turn: 0, fighters: [], moves: [], teams: [[], []] };
const STRIKE = { pose: "strikes" };

/** Wild monsters, and both sides of a practice, have an empty lineup. */
export function scenes(
  { steps, winner }: Fight,
  lineups: Slot[][],
  reader: Side | null,
  kind?: FightKind,
): Scene[] {
  // An Elemental's HP and damage are logged in hundredths.
  const unit = lineups[0].at(0)?.card.set === "elemental" ? 100 : 1;
  const scene = structuredClone(EMPTY_SCENE);
  const alter = (side: number, change: Partial<Fighter>) => Object.assign(scene.fighters[side] ?? {}, change);

  /** Applies a step, and returns the move of its side and then that of the foe. */
  function play(step: Step): Move[] {
    switch (step.type) {
      case "turn":
        scene.turn = step.number;
        return [];
      case "lane":
        Object.assign(scene, { lane: step.number, turn: 0, fighters: [] });
        return [];
      case "enters": {
        const { side, slot, card, name = card, polymorph } = step;
        const owned = !polymorph && lineups[side].at(slot)?.card;
        const image = owned ? portraitUrl(owned) : artUrl("natomon", card, "portrait");
        // In a match, a monster may return with less than it first had.
        const fullHp = scene.teams[side][slot]?.fullHp ?? step.hp / unit;
        scene.fighters[side] = scene.teams[side][slot] = { name, image, slot, hp: step.hp / unit, fullHp };
        return [{ pose: "enters", note: polymorph ? "DMTing!" : undefined }];
      }
      case "hits":
      case "casts": {
        alter(1 - step.side, { hp: step.hp_left / unit });
        const notes = [step.critical && "Critical!", step.type === "hits" && step.weak && "Weakness!"];
        const pose = `struck ${step.critical ? "critical" : ""} ${"spell" in step ? step.spell.element : ""}`;
        return [STRIKE, { pose, shout: `−${step.damage / unit}`, note: notes.filter(Boolean).join(" ") }];
      }
      case "misses":
        return [STRIKE, { pose: "spared", shout: "Miss" }];
      case "dodged":
        return [STRIKE, { pose: "dodges spared", shout: "Dodge" }];
      case "shifts":
        return [{ pose: `shifts ${step.element}`, shout: words(step.element) }];
      case "odds":
        alter(0, { chance: step.win_percent });
        alter(1, { chance: 100 - step.win_percent });
        return [STRIKE, STRIKE];
      case "faints":
        alter(step.side, { isDown: true });
        return [{ pose: "faints" }];
      case "resigns":
        return [{ pose: "spared", shout: "Resigns" }];
    }
  }

  const film = retell(steps, reader, kind).flatMap((step) => {
    const [own, foe] = play(step);
    const side = "side" in step ? step.side : undefined;
    const moves = side === 1 ? [foe, own] : [own, foe];
    return step.type === "turn" ? [] : { ...structuredClone(scene), text: step.text, side, moves };
  });
  if (winner !== null) scene.moves[winner] = { pose: "triumphs", shout: "Victory" };
  return [...film, scene];
}
