// A fight against the bot, wholly in the browser.

import { fightBoard } from "../arena/board.js";
import { fill, h } from "../lib/dom.js";
import { reload } from "../lib/router.js";
import { loadLogic } from "../lib/wasm.js";
import { button } from "../parts/forms.js";
import { term } from "../parts/terms.js";
import { heading, link } from "../parts/widgets.js";
import { resumePractice, startPractice } from "../practice/saved.js";

const VERDICTS = [
  ["good", "You won!"],
  ["bad", "The bot won"],
];

/** @type {import("../lib/router.js").Page} */
export async function practicePage({ signal }) {
  await loadLogic();
  const practice = resumePractice();
  let battle = practice.battle();

  const hint = h("p", { class: "notice hint", role: "note", "aria-label": "Hint" });
  const result = h("div", "ending");
  const board = fightBoard(signal, {
    sides: {
      names: ["You", "The bot"],
      lineups: [[], []],
      sizes: battle.benches.map(({ monsters }) => monsters.length),
      order: [0, 1],
    },
    teams: ["Your team", "The bot's team"].map((title) => ({ title, owner: null })),
    onChoice(_, choice) {
      practice.choose(choice);
      battle = practice.battle();
      // The options first mark the choice as made, which would else fall on the next step's.
      queueMicrotask(show);
    },
    onScene: draw,
    aside: null,
    notices: hint,
    tools: [
      button("New fight", again, { class: "small" }),
      link("/practice/decks", "Other decks", "button small"),
    ],
    result,
  });

  function again() {
    startPractice(practice.decks);
    void reload();
  }

  function draw() {
    const isBehind = board.isBehind();
    const message = battle.over ? "The fight is over." : "Your move.";
    board.draw({ battle, side: battle.over && !isBehind ? null : 0, isOpen: !battle.over, message });
    // A new hint would give the turn's outcome away.
    if (!isBehind) hint.textContent = practice.hint() ?? "";
  }

  function show() {
    board.follow(battle, false);
    if (battle.over) fill(result, ending(battle.winner, again));
    draw();
  }

  show();
  const lent = practice.decks.own ? "" : ", with a lent deck";
  return [
    heading("Practice", [`A `, term("match"), ` against the bot${lent}. Nothing is at stake.`]),
    board.element,
  ];
}

/**
 * @param {number | null} winner
 * @param {() => void} again
 */
function ending(winner, again) {
  const [style, verdict] = winner === null ? ["", "It is a draw"] : VERDICTS[winner];
  return h(
    "section",
    { class: "stack result", "aria-label": "Result" },
    h("h2", style, verdict),
    h(
      "p",
      "muted",
      "To play others you need cards of your own. On a test chain, a guest account will do, with no wallet.",
    ),
    h(
      "div",
      "row",
      link("/mint", "Get your own cards", "button primary"),
      button("Play again", again),
      link("/practice/decks", "Other decks", "button"),
    ),
  );
}
