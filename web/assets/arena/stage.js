// Plays a fight's log as it grows. It only shows what has happened, so nothing waits for it.

import { fill, h } from "../lib/dom.js";
import { arena } from "../replay/arena.js";
import { scenes } from "../replay/scenes.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Battle, Slot } from "../lib/types.js"
 * @import { Scene } from "../replay/scenes.js"
 * @typedef {object} Sides
 * @property {Child[]} names Each side's player.
 * @property {Slot[][]} lineups Minted cards, whose pictures are found by id. A practice has none.
 * @property {number[]} sizes How many monsters each side has.
 * @property {number[]} order The sides, from left to right.
 */

const SCENE_MS = 950;
/** Two quick players, or two bots, must not leave a spectator far behind. */
const MOST_BEHIND = 7;
/** @type {Scene} */
const EMPTY = { text: "", turn: 0, side: null, fighters: [null, null], moves: [null, null], teams: [[], []] };

/**
 * @param {AbortSignal} signal
 * @param {Sides} sides
 * @param {() => void} onScene Called when it has moved on by itself.
 */
export function liveStage(signal, { names, lineups, sizes, order }, onScene) {
  /**
   * @template Value
   * @param {Value[]} bySide
   */
  const placed = (bySide) => order.map((side) => bySide[side]);
  const ring = arena("natomon", placed(names), placed(sizes));
  const commentary = h("p", { class: "commentary", "aria-live": "polite" }, "The teams take their places.");
  const log = h("ol", { class: "battle-log", tabindex: 0, "aria-label": "Blow by blow" });
  /** @type {Scene[]} */
  let film = [];
  let played = 0;
  let isNew = true;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} count How many scenes have then been played. */
  function playTo(count) {
    if (count <= played) return;
    const fresh = film.slice(played, count);
    const followsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    for (const { text, turn, side } of fresh) {
      if (turn !== (film[played - 1]?.turn ?? 0)) log.append(h("li", "turn-mark", `Turn ${turn}`));
      if (text) log.append(h("li", side === order[0] ? "near" : "far", text));
      played += 1;
    }
    // On the first call the list is not yet in the page, and so has no height.
    if (followsEnd) requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));

    const { fighters, moves, teams, turn } = scene();
    ring.show({ ...scene(), fighters: placed(fighters), moves: placed(moves), teams: placed(teams) });
    // The line before stays too, so that both blows of a turn can be read.
    const told = film.slice(0, played).flatMap((it) => (it.text && it.turn === turn ? it.text : []));
    const untold = fresh.filter((it) => it.text && it.turn === turn).length;
    const earlier = told.slice(-Math.max(untold, 2), -1).join(" ");
    if (untold > 0)
      fill(
        commentary,
        h("small", { "aria-hidden": untold === 1 && "true" }, earlier),
        h("span", "", told.at(-1)),
      );
  }

  function playNext() {
    playTo(Math.max(played + 1, film.length - MOST_BEHIND));
    timer = setTimeout(() => {
      timer = undefined;
      if (played < film.length) playNext();
      onScene();
    }, SCENE_MS);
  }

  function skip() {
    clearTimeout(timer);
    timer = undefined;
    playTo(film.length);
  }

  /**
   * @param {Battle} battle
   * @param {boolean} isUrgent The player has no time to watch.
   */
  function follow({ log: steps, winner, over }, isUrgent) {
    const all = scenes({ steps, winner }, lineups);
    film = over ? all : all.slice(0, -1);
    // A tab that hands its seat over starts again from what the relay has.
    if (film.length < played) {
      played = 0;
      log.replaceChildren();
      isNew = true;
    }
    const isStill = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    // What happened before the page was opened is not played again.
    const isCatchingUp = played === 0 && (isNew || film.some(({ turn }) => turn > 0));
    if (isCatchingUp || isUrgent || isStill) skip();
    else if (timer === undefined && played < film.length) playNext();
    isNew = false;
  }

  const scene = () => film[played - 1] ?? EMPTY;
  signal.addEventListener("abort", () => clearTimeout(timer));
  ring.show(EMPTY);
  return { ring: ring.element, commentary, log, follow, skip, scene, isBehind: () => played < film.length };
}
