// A fight's log as one picture per step, so that a replay can jump anywhere.

import { portraitUrl } from "../parts/cards.js";
import { words } from "../lib/format.js";
import { artUrl } from "../play.js";

/** @import { Replay, Slot, Step } from "../lib/types.js" */

/**
 * @typedef {object} Fighter
 * @property {string} name
 * @property {string} image
 * @property {number} slot
 * @property {number} hp
 * @property {number} fullHp
 * @property {number} [chance] A Gabimon has this in place of HP.
 * @property {boolean} down
 */

/**
 * @typedef {{pose: string, shout?: string, note?: string}} Move What a fighter does in one scene. `pose` is a list of classes.
 * @typedef {object} Scene
 * @property {string | null} text The last has none, as it is about the players and not their cards.
 * @property {number} turn
 * @property {number} [lane] Only in a duel between squads, from 1.
 * @property {number | null} side Whose step it is.
 * @property {(Fighter | null)[]} fighters
 * @property {(Move | null)[]} moves
 * @property {(Fighter | undefined)[][]} teams By side and slot, each that has been on the field.
 */

/**
 * @param {Pick<Replay, "steps" | "winner">} replay
 * @param {Slot[][]} lineups Wild monsters, and both sides of a practice, have an empty one.
 */
export function scenes({ steps, winner }, lineups) {
  // An Elemental's HP and damage are logged in hundredths.
  const unit = lineups[0].at(0)?.card.set === "elemental" ? 100 : 1;
  /** @type {Scene[]} */
  const all = [];
  /** @type {(Fighter | null)[]} */
  const fighters = [null, null];
  /** @type {Scene["teams"]} */
  const teams = [[], []];
  let turn = 0;
  /** @type {number | undefined} */
  let lane;

  /**
   * @param {number} side
   * @param {Partial<Fighter>} change
   */
  function alter(side, change) {
    const fighter = fighters[side];
    fighters[side] = fighter && { ...fighter, ...change };
  }

  /**
   * Applies a step, and returns the move of its side and then that of the foe.
   * @param {Step} step
   * @returns {Move[]}
   */
  function play(step) {
    switch (step.type) {
      case "enters": {
        const { side, slot, card, name = card, polymorph } = step;
        const owned = !polymorph && lineups[side].at(slot)?.card;
        const image = owned ? portraitUrl(owned) : artUrl("natomon", card, "portrait");
        // In a match, a monster may return with less than it first had.
        const fullHp = teams[side][slot]?.fullHp ?? step.hp / unit;
        fighters[side] = { name, image, slot, hp: step.hp / unit, fullHp, down: false };
        return [{ pose: "enters", note: polymorph ? "DMTing!" : undefined }];
      }
      case "hits":
      case "casts": {
        alter(1 - step.side, { hp: step.hp_left / unit });
        const note = [step.critical && "Critical!", step.type === "hits" && step.weak && "Weakness!"]
          .filter(Boolean)
          .join(" ");
        const pose = `struck ${step.critical ? "critical" : ""} ${step.type === "casts" ? step.spell.element : ""}`;
        return [{ pose: "strikes" }, { pose, shout: `−${step.damage / unit}`, note }];
      }
      case "misses":
        return [{ pose: "strikes" }, { pose: "spared", shout: "Miss" }];
      case "dodged":
        return [{ pose: "strikes" }, { pose: "dodges spared", shout: "Dodge" }];
      case "shifts":
        return [{ pose: `shifts ${step.element}`, shout: words(step.element) }];
      case "odds":
        alter(0, { chance: step.win_percent });
        alter(1, { chance: 100 - step.win_percent });
        return [{ pose: "strikes" }, { pose: "strikes" }];
      case "faints":
        alter(step.side, { down: true });
        return [{ pose: "faints" }];
      case "resigns":
        return [{ pose: "spared", shout: "Resigns" }];
      default:
        return [];
    }
  }

  for (const step of steps) {
    if (step.type === "turn") {
      turn = step.number;
      continue;
    }
    // Each lane is a duel of its own.
    if (step.type === "lane") {
      [lane, turn] = [step.number, 0];
      fighters.fill(null);
    }
    const [own = null, foe = null] = play(step);
    const side = "side" in step ? step.side : null;
    const moves = side === 1 ? [foe, own] : [own, foe];
    fighters.forEach((fighter, side) => fighter && (teams[side][fighter.slot] = fighter));
    all.push({
      text: step.text,
      turn,
      lane,
      side,
      fighters: [...fighters],
      moves,
      teams: teams.map((it) => [...it]),
    });
  }
  const cheers = [0, 1].map((side) => (side === winner ? { pose: "triumphs", shout: "Victory" } : null));
  return [...all, { text: null, turn, lane, side: null, fighters, moves: cheers, teams }];
}
