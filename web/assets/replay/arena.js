// The stage on which a replay's scenes are shown.

import { fill, h } from "../lib/dom.js";
import { bar } from "../parts/widgets.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Fighter, Move, Scene } from "./scenes.js"
 */

/**
 * @param {string} set
 * @param {Child[]} names Each side's player.
 * @param {number[]} teamSizes
 */
export function arena(set, names, teamSizes) {
  const corners = names.map((name, side) => corner(name, teamSizes[side]));
  const turn = h("span", "turn");
  const element = h("div", `arena ${set}`, corners[0].element, turn, corners[1].element);

  /** @param {Scene} scene */
  function show(scene) {
    fill(turn, scene.turn > 0 ? [h("small", "", "Turn"), scene.turn] : "vs");
    corners.forEach((each, side) => each.show(scene.fighters[side], scene.moves[side], scene.teams[side]));
  }
  return { element, show };
}

/**
 * @param {Child} playerName
 * @param {number} teamSize
 */
function corner(playerName, teamSize) {
  const name = h("b");
  const health = bar(0);
  const reading = h("span");
  const pips = Array.from({ length: teamSize > 1 ? teamSize : 0 }, () => h("i"));
  const plate = h(
    "div",
    "plate",
    h("div", "", h("small", "", playerName), h("span", "pips", pips)),
    name,
    health,
    reading,
  );
  const image = h("img", { alt: "" });
  const floor = h("div", "floor");

  /**
   * @param {Fighter | null} fighter
   * @param {Move | null} move
   * @param {(Fighter | undefined)[]} team
   */
  function show(fighter, move, team) {
    const { share, text } = condition(fighter);
    name.textContent = fighter?.name ?? "…";
    reading.textContent = text;
    health.style.setProperty("--share", String(share));
    health.className = `bar ${share > 0.5 ? "fit" : share > 0.2 ? "hurt" : "spent"}`;
    pips.forEach((pip, slot) => pip.classList.toggle("out", team[slot]?.down === true));
    if (!fighter) return fill(floor);

    if (image.getAttribute("src") !== fighter.image) image.src = fighter.image;
    // A new element starts its animation afresh, even when two scenes have the same pose.
    const shout = move && h("span", "shout", move.shout, h("small", "", move.note));
    fill(
      floor,
      h("div", `fighter ${move?.pose ?? ""} ${fighter.down ? "down" : ""}`, h("span", "body", image), shout),
    );
  }
  return { element: h("div", "corner", plate, floor), show };
}

/** @param {Fighter | null} fighter */
function condition(fighter) {
  if (fighter?.chance !== undefined)
    return { share: fighter.chance / 100, text: `${fighter.chance}% chance` };
  if (!fighter?.fullHp) return { share: 0, text: "" };
  return { share: fighter.hp / fighter.fullHp, text: `${fighter.hp} / ${fighter.fullHp} HP` };
}
