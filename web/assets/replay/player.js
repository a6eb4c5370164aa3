// An animated replay that can be paused, stepped through and scrubbed.

import { fill, h } from "../lib/dom.js";
import { button, dropdown } from "../parts/forms.js";
import { playerLabel } from "../parts/players.js";
import { arena } from "./arena.js";
import { scenes } from "./scenes.js";

const SCENE_MS = 1300;
/** @type {[string, string][]} */
const SPEEDS = [
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
];

/**
 * @param {AbortSignal} signal
 * @param {Pick<import("../lib/types.js").Replay, "steps" | "winner" | "lanes">} replay
 * @param {(string | null)[]} players Each side's address, or null for wild monsters.
 * @param {import("../lib/types.js").Slot[][]} lineups
 * @param {import("../lib/dom.js").Child} [spoils] Shown with the result, at the end.
 */
export function replayPlayer(signal, replay, players, lineups, spoils) {
  const name = (/** @type {number} */ side) => (players[side] ? playerLabel(players[side]) : "The wild");
  const ending = () => (replay.winner === null ? "It is a draw." : [name(replay.winner), " wins!"]);
  const film = scenes(replay, lineups);
  const last = film.length - 1;
  // A challenge has as many wild monsters as the deck has monsters.
  const stage = arena(
    lineups[0][0].card.set,
    [name(0), name(1)],
    lineups.map((lineup) => lineup.length || lineups[0].length),
  );
  const commentary = h("p", "commentary");
  const lanes = h("ol", { class: "lines lanes", "aria-label": "Lanes" });
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Step",
    oninput: () => seek(slider.valueAsNumber),
  });
  const toggle = button("", () => (timer === undefined ? play() : pause()), { class: "primary" });
  const speed = dropdown(SPEEDS, "1", (value) => element.style.setProperty("--speed", value));
  speed.ariaLabel = "Speed";
  let position = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} index */
  function show(index) {
    position = Math.max(0, Math.min(last, index));
    stage.show(film[position]);
    // A lane's result is told only once the replay has passed it.
    const decided = position === last ? Infinity : (film[position].lane ?? 1) - 1;
    fill(
      lanes,
      replay.lanes?.map((lane, index) => laneLine(lane, index, decided)),
    );
    slider.value = String(position);
    slider.ariaValueText = `Step ${position + 1} of ${film.length}`;
    fill(
      commentary,
      h("span", "", film[position].text ?? ending()),
      position === last && h("small", "", spoils),
    );
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    toggle.textContent = position === last ? "Watch again" : "Play";
    commentary.ariaLive = "polite";
  }

  function play() {
    if (position === last) show(0);
    toggle.textContent = "Pause";
    // A screen reader could not keep up with the running commentary.
    commentary.ariaLive = "off";
    timer = setTimeout(
      () => {
        show(position + 1);
        if (position === last) pause();
        else play();
      },
      SCENE_MS / Number(speed.value),
    );
  }

  /** @param {number} index */
  function seek(index) {
    show(index);
    pause();
  }

  /**
   * @param {string} symbol
   * @param {string} label
   * @param {() => number} target
   */
  const jump = (symbol, label, target) =>
    button(symbol, () => seek(target()), { "aria-label": label, title: label });
  const controls = h(
    "div",
    "transport",
    jump("«", "First step", () => 0),
    jump("‹", "Previous step", () => position - 1),
    toggle,
    jump("›", "Next step", () => position + 1),
    jump("»", "Skip to the result", () => last),
    slider,
    speed,
  );
  const transcript = h(
    "details",
    "",
    h("summary", "", "Blow by blow"),
    h(
      "ol",
      "transcript",
      film.map(({ text }) => h("li", "", text ?? ending())),
    ),
  );
  /** @type {HTMLElement} */
  const element = h(
    "section",
    { class: "replay", "aria-label": "Replay" },
    stage.element,
    commentary,
    controls,
    replay.lanes && lanes,
    transcript,
  );

  signal.addEventListener("abort", pause);
  seek(0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
  return element;
}

/**
 * @param {import("../lib/types.js").Schemas["Lane"]} lane
 * @param {number} index
 * @param {number} decided How many lanes the replay has passed.
 */
function laneLine({ names, winner }, index, decided) {
  const isDecided = index < decided;
  const pairing = isDecided ? [h("b", "", names[winner]), ` beat ${names[1 - winner]}`] : names.join(" vs ");
  const victor = isDecided && h("small", "", winner === 0 ? "Opener's lane" : "Accepter's lane");
  return h(
    "li",
    { class: "spread", "aria-current": String(index === decided) },
    h("span", "", `Lane ${index + 1}: `, pairing),
    victor,
  );
}
