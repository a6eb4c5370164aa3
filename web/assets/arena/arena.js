// A match's fight, for a player or a spectator.

import { h, redrawn } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { notifyButton } from "../matches/alerts.js";
import { hasEnded, playersOf, sideOf } from "../matches/sides.js";
import { ask } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { player, playerLabel } from "../parts/players.js";
import { current } from "../wallet.js";
import { fightBoard } from "./board.js";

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
  const audience = h("small");
  const resignation = button("Resign", confirmResigning, { class: "small" });
  const titles =
    own === null ? ["Opener's team", "Accepter's team"] : order.map((it) => ["Your team", "Their team"][it]);
  const board = fightBoard(signal, {
    sides: { names, lineups: match.lineups, sizes: match.lineups.map(({ length }) => length), order },
    teams: players.map((address, side) => ({ title: titles[side], owner: player(address) })),
    onChoice: (step, choice) => latest.runner.choose(step, choice),
    onScene: draw,
    aside: audience,
    notices,
    tools: [notifyButton(), resignation],
    result,
  });

  function confirmResigning() {
    const text = "Your opponent wins the match and any stake. Any bond comes back.";
    ask("Resign this match?", h("p", "", text), "Resign", () => latest.runner.resign());
  }

  function draw() {
    const { battle, plan, role, resigning } = latest;
    const isFought = battle.over || hasEnded(latest.match) || plan.phase === "overdue";
    const plays = role === "player" && (!isFought || board.isBehind());
    for (const side of order) {
      const connected = plan.connected?.[side] ?? null;
      presences[side].show(isFought ? null : { connected, chosen: plan.chosen[side] });
    }
    board.draw({
      battle,
      side: plays ? plan.side : null,
      isOpen: plan.phase === "choosing",
      message: resigning && !isFought ? "You resign as soon as this step allows." : plan.message,
    });
    resignation.disabled = resigning;
    const others = plan.spectators > 0 ? plural(plan.spectators, "spectator") : "";
    audience.textContent = isFought ? "" : plan.connected ? others : "Connecting to the relay…";
  }

  /** @param {Fighting} attendance */
  function show(attendance) {
    latest = attendance;
    const { side, clock } = attendance.plan;
    board.follow(attendance.battle, side !== null && clock?.against === side);
    draw();
  }

  return Object.assign(board.element, { show });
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
