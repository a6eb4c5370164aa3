// Each side's team, with everything that either player may know of it.

import { h } from "../lib/dom.js";
import { elementTag, healthBar, likeness } from "./monsters.js";

/**
 * @import { Battle, Schemas } from "../lib/types.js"
 * @typedef {Schemas["FighterView"] & {isActive: boolean}} Benched
 */

/**
 * A team as far as the stage has played, so that it gives no blow away.
 * @param {Battle} battle
 * @param {import("../replay/scenes.js").Scene} scene
 * @param {number} side
 * @returns {Benched[]}
 */
export function teamAt({ benches }, { teams, fighters }, side) {
  return benches[side].monsters.map((monster, slot) => ({
    ...monster,
    hp: teams[side][slot]?.hp ?? monster.max_hp,
    isActive: fighters[side]?.slot === slot && !fighters[side].down,
  }));
}

/** @param {Benched[]} team */
export function bench(team) {
  return team.length > 0 ? team.map(member) : h("li", "muted", "Getting ready…");
}

/** @param {Benched} monster */
function member(monster) {
  const { name, element, hp, max_hp, armor, dodge, crit_chance, attacks, isActive } = monster;
  const kind = monster.polymorph ? "Polymorph · " : "";
  const attack = (/** @type {Schemas["AttackView"]} */ it) =>
    h(
      "small",
      "pair move",
      h("span", "", `${it.name} · speed ${it.speed}`),
      h("span", it.forecast?.weak ? "good" : "", forecastText(it)),
    );
  return h(
    "li",
    { class: `member ${hp === 0 ? "out" : ""}`, "aria-current": isActive && "true" },
    likeness(monster),
    h("div", "pair", h("b", "", name), elementTag(element)),
    h("div", "vitals", healthBar(monster), h("small", "", hp === 0 ? "Knocked out" : `${hp} / ${max_hp} HP`)),
    hp > 0 && h("small", "", `${kind}${armor} armor · ${dodge}% dodge · ${crit_chance}% crit`),
    hp > 0 && attacks.map(attack),
  );
}

/**
 * What it would do to the monster in front, or its power if none is.
 * @param {Schemas["AttackView"]} attack
 */
function forecastText({ forecast, power }) {
  return forecast ? `${forecast.damage} damage · ${forecast.chance}%` : `${power} power`;
}
