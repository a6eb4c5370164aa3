// A match's fight, for a player or a spectator.

import { h, redrawn } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { notifyButton } from "../matches/alerts.js";
import { hasEnded, playersOf, sideOf } from "../matches/sides.js";
import { ask } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { player, playerLabel } from "../parts/players.js";
import { current } from "../wallet.js";
import { bench, teamAt } from "./benches.js";
import { choicePad } from "./choices.js";
import { liveStage } from "./stage.js";

/**
 * @import { Battle, SightedMatch } from "../lib/types.js"
 * @typedef {import("../matches/attending.js").Attendance & {battle: Battle}} Fighting
 */

/**
 * @param {AbortSignal} signal
 * @param {SightedMatch} match
 * @param {HTMLElement} notices
 * @param {HTMLElement} result It is shown once the last blow has been.
 */
export function matchArena(signal, match, notices, result) {
  const own = sideOf(match, current()?.address);
  const order = own === 1 ? [1, 0] : [0, 1];
  const players = playersOf(match).map((address) => address ?? "");
  /** @type {Fighting} */
  let latest;

  const presences = players.map(() => redrawn(h("span", "presence"), presence));
  const names = players.map((address, side) => [playerLabel(address), presences[side]]);
  const stage = liveStage(signal, names, match.lineups, order, draw);
  const pad = choicePad(signal, (step, choice) => latest.runner.choose(step, choice));
  const teams = players.map(() => redrawn(h("ul", "bench"), bench));
  const status = h("b", { role: "status" });
  const audience = h("small");
  const skipping = button("Skip", skip, { class: "small", "aria-label": "Skip the animation" });
  const resignation = button("Resign", confirmResigning, { class: "small" });
  const tools = h("div", "row tools", pad.suggestion, notifyButton(), resignation);

  function skip() {
    stage.skip();
    draw();
  }

  function confirmResigning() {
    const text = "Your opponent wins the match and any stake. Your bond comes back.";
    ask("Resign this match?", h("p", "", text), "Resign", () => latest.runner.resign());
  }

  function draw() {
    const { battle, plan, role, resigning } = latest;
    const isBehind = stage.isBehind();
    const isFought = battle.over || hasEnded(latest.match) || plan.phase === "overdue";
    const plays = role === "player" && plan.side !== null && (!isFought || isBehind);
    for (const side of order) {
      teams[side].show(teamAt(battle, stage.scene(), side));
      const connected = plan.connected?.[side] ?? null;
      presences[side].show(isFought ? null : { connected, chosen: plan.chosen[side] });
    }
    if (plays && !isBehind) pad.show({ battle, side: plan.side ?? 0, isOpen: plan.phase === "choosing" });
    else pad.hold();
    pad.element.hidden = tools.hidden = !plays;
    resignation.disabled = resigning;
    skipping.hidden = !isBehind;
    result.hidden = isBehind;

    const waiting = resigning && !isFought ? "You resign as soon as this step allows." : plan.message;
    const text = isBehind ? "Playing the turn…" : waiting;
    if (status.textContent !== text) status.textContent = text;
    status.className = plan.phase === "choosing" && !isBehind ? "due" : "";
    const others = plan.spectators > 0 ? plural(plan.spectators, "spectator") : "";
    audience.textContent = isFought ? "" : plan.connected ? others : "Connecting to the relay…";
  }

  /** @param {Fighting} attendance */
  function show(attendance) {
    latest = attendance;
    const { side, clock } = attendance.plan;
    stage.follow(attendance.battle, side !== null && clock?.against === side);
    draw();
  }

  /** @param {number} side */
  function teamPanel(side) {
    const title =
      own === null ? ["Opener's team", "Accepter's team"][side] : side === own ? "Your team" : "Their team";
    return h(
      "section",
      { class: `panel team ${side === order[0] ? "near" : "far"}`, "aria-label": title },
      h("div", "pair", h("h2", "", title), player(players[side])),
      teams[side],
    );
  }

  const desk = h(
    "div",
    "desk stack",
    h("div", "spread", h("div", "row", status, skipping), audience),
    notices,
    pad.element,
    tools,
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
  return Object.assign(element, { show });
}

/** @param {{connected: boolean | null, chosen: boolean} | null} state */
function presence(state) {
  if (!state) return null;
  const { connected, chosen } = state;
  return [
    connected === false && h("span", "tag away", "Not connected"),
    chosen ? h("span", "tag ready", "Has chosen") : connected && h("span", "tag", "Choosing…"),
  ];
}
