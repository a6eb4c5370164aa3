// What a match and a practice both show of a fight: the stage, the options, the teams and the log.

import { h, redrawn } from "../lib/dom.js";
import { button } from "../parts/forms.js";
import { bench, teamAt } from "./benches.js";
import { choicePad } from "./choices.js";
import { liveStage } from "./stage.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Battle } from "../lib/types.js"
 * @typedef {object} Setting
 * @property {import("./stage.js").Sides} sides
 * @property {{title: string, owner: Child}[]} teams By side.
 * @property {(step: number, choice: string) => void} onChoice
 * @property {() => void} onScene Called when the stage has moved on, so that `draw` is due.
 * @property {Child} aside Beside the status.
 * @property {Child} notices Above the options.
 * @property {Child} tools Below them.
 * @property {HTMLElement} result It is shown once the last blow has been.
 * @typedef {object} Position
 * @property {Battle} battle
 * @property {0 | 1 | null} side Whose options to show, if anyone's.
 * @property {boolean} isOpen Whether a choice would be taken.
 * @property {string} message
 */

/**
 * @param {AbortSignal} signal
 * @param {Setting} setting
 */
export function fightBoard(signal, { sides, teams, onChoice, onScene, aside, notices, tools, result }) {
  const { order } = sides;
  const stage = liveStage(signal, sides, onScene);
  const pad = choicePad(signal, onChoice);
  const benches = teams.map(() => redrawn(h("ul", "bench"), bench));
  const status = h("b", { role: "status" });
  const skipping = button("Skip", skip, { class: "small", "aria-label": "Skip the animation" });
  const toolbar = h("div", "row tools", pad.suggestion, tools);

  function skip() {
    stage.skip();
    onScene();
  }

  /** @param {Position} position */
  function draw({ battle, side, isOpen, message }) {
    const isBehind = stage.isBehind();
    for (const each of order) benches[each].show(teamAt(battle, stage.scene(), each));
    if (side !== null && !isBehind) pad.show({ battle, side, isOpen });
    else pad.hold();
    pad.element.hidden = toolbar.hidden = side === null;
    skipping.hidden = !isBehind;
    result.hidden = isBehind;

    const text = isBehind ? "Playing the turn…" : message;
    if (status.textContent !== text) status.textContent = text;
    status.className = isOpen && !isBehind ? "due" : "";
  }

  /** @param {number} side */
  function teamPanel(side) {
    const { title, owner } = teams[side];
    return h(
      "section",
      { class: `panel team ${side === order[0] ? "near" : "far"}`, "aria-label": title },
      h("div", "pair", h("h2", "", title), owner),
      benches[side],
    );
  }

  const desk = h(
    "div",
    "desk stack",
    h("div", "spread", h("div", "row", status, skipping), aside),
    notices,
    pad.element,
    toolbar,
    result,
  );
  const element = h(
    "div",
    "match",
    h("section", { class: "replay", "aria-label": "Arena" }, stage.ring, stage.commentary, desk),
    h("div", "teams", order.map(teamPanel)),
    h("section", { class: "panel story", "aria-label": "Log" }, h("h2", "", "Log"), stage.log),
  );
  document.addEventListener("keydown", ({ key }) => key === "Escape" && skip(), { signal });
  return { element, draw, follow: stage.follow, isBehind: stage.isBehind };
}
