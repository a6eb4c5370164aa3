// The player's options in a step, by touch, mouse or keyboard.

import { h, redrawn } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { actionButton, attempt } from "../parts/actions.js";
import { tabs } from "../parts/forms.js";
import { botChoice } from "../wasm/play.js";
import { elementTag, healthBar, likeness } from "./monsters.js";

/**
 * @import { Battle, Schemas } from "../lib/types.js"
 * @typedef {Schemas["ChoiceView"]} Option
 * @typedef {{battle: Battle, side: 0 | 1, isOpen: boolean}} Turn `isOpen` while a choice would be taken.
 */

/**
 * @param {AbortSignal} signal
 * @param {(step: number, choice: string) => void} onChoice
 */
export function choicePad(signal, onChoice) {
  /** @type {Turn | undefined} */
  let turn;
  /** What the player has done in one step. */
  let marks = { step: -1, element: "", suggested: "", chosen: "" };
  let hadFocus = false;

  const pad = redrawn(h("div", { class: "choices", role: "group", "aria-label": "Your options" }), draw);
  const suggestion = actionButton("Suggest a move", suggest, "small");
  suggestion.ariaKeyShortcuts = "S";

  function view() {
    const { battle, side, isOpen } = turn ?? {};
    const options = battle?.options.filter(({ attack, send }) => attack || send !== null) ?? [];
    const elements = [...new Set(options.flatMap(({ attack }) => attack?.element ?? []))];
    return {
      options: options.filter(({ attack }) => !attack || attack.element === marks.element),
      elements: elements.length > 1 ? elements : [],
      team: battle?.benches[side ?? 0].monsters ?? [],
      isOpen: Boolean(isOpen) && !marks.chosen,
      ...marks,
    };
  }

  /** @param {ReturnType<typeof view>} shown */
  function draw({ options, elements, element, team, isOpen, suggested, chosen }) {
    /** @param {Option} option */
    function control(option) {
      const { choice, name, attack, send } = option;
      const monster = send === null ? null : team[send];
      const isSwitch = options.some((it) => it.attack);
      const attributes = {
        type: "button",
        class: `choice ${attack ? `attack element ${attack.element}` : "send"}`,
        "data-identity": keyOf(option),
        "aria-keyshortcuts": keyOf(option),
        "aria-disabled": String(!isOpen),
        "aria-pressed": String(choice === chosen),
        onclick: () => choose(choice),
      };
      return h(
        "button",
        attributes,
        monster && likeness(monster),
        h(
          "span",
          "about",
          h("b", "", attack ? name : `${isSwitch ? "Switch to" : "Send"} ${name}`),
          attack?.forecast &&
            h(
              "span",
              "forecast",
              h("span", "", `${attack.forecast.damage} damage`),
              " ",
              h("span", "", `${attack.forecast.chance}% to hit`),
            ),
          attack && h("small", "", `${words(attack.element)} · speed ${attack.speed}`),
          attack?.forecast?.weak && h("small", "good", "Hits a weakness"),
          monster && healthBar(monster),
          monster && h("small", "", `${monster.hp} HP `, elementTag(monster.element)),
        ),
        choice === suggested && h("span", "tag advice", "Suggested"),
        h("kbd", { "aria-hidden": "true" }, keyOf(option)),
      );
    }
    /** @type {[string, string][]} */
    const names = elements.map((it) => [it, words(it)]);
    const [attacks, sends] = [options.filter((it) => it.attack), options.filter((it) => !it.attack)];
    return [
      names.length > 0 &&
        h(
          "div",
          "row",
          h("small", "", "Attack as"),
          tabs("Element", names, element, shift),
          h("kbd", "", "E"),
        ),
      [attacks, sends].map((group) => group.length > 0 && h("div", "options", group.map(control))),
    ];
  }

  function redraw() {
    const isOnControl = () => Boolean(document.activeElement?.matches("a, button, input, select, summary"));
    const isInside = () => isOnControl() && pad.contains(document.activeElement);
    hadFocus = isInside() || (hadFocus && !isOnControl());
    pad.show(view());
    // After a knock-out the focused attack is gone, and a keyboard user must not start again from the top.
    if (hadFocus && !isInside()) pad.querySelector("button")?.focus({ preventScroll: true });
    suggestion.ariaDisabled = String(!view().isOpen);
  }

  /** @param {string} element */
  function shift(element) {
    if (!marks.chosen) marks.element = element;
    redraw();
  }

  /** @param {string} choice */
  function choose(choice) {
    if (!view().isOpen) return;
    onChoice(marks.step, choice);
    marks.chosen = choice;
    redraw();
  }

  function suggest() {
    if (!turn || !view().isOpen) return;
    const { battle, side } = turn;
    const choice = botChoice(battle, side, randomBytes());
    const option = battle.options.find((it) => it.choice === choice);
    if (!option) return;
    marks = { ...marks, suggested: choice, element: option.attack?.element ?? marks.element };
    redraw();
    pad.querySelector(".advice")?.closest("button")?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, repeat, ctrlKey, metaKey, altKey }) {
    const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (isTyping || repeat || ctrlKey || metaKey || altKey) return;
    const { options, elements, element } = view();
    const option = options.find((it) => keyOf(it) === key);
    if (option) choose(option.choice);
    else if (key.toLowerCase() === "s") void attempt(suggestion, suggest);
    else if (key.toLowerCase() === "e" && elements.length > 0)
      shift(elements[(elements.findIndex((it) => it === element) + 1) % elements.length]);
  }

  /** @param {Turn} next */
  function show(next) {
    const { step, benches } = next.battle;
    const { active, monsters } = benches[next.side];
    // A choice that was lost before it was saved, as when the seat changed tabs, can be made again.
    if (next.isOpen && !turn?.isOpen) marks.chosen = "";
    if (step !== marks.step)
      marks = { step, element: active === null ? "" : monsters[active].element, suggested: "", chosen: "" };
    turn = next;
    redraw();
  }

  /** Leaves the last step's options in place, so that the new ones don't give its outcome away. */
  function hold() {
    if (turn) turn = { ...turn, isOpen: false };
    redraw();
  }

  document.addEventListener("keydown", onKey, { signal });
  return { element: pad, suggestion, show, hold };
}

/**
 * A key always means the same attack or monster, so that one pressed twice can't send a monster in.
 * @param {Option} option
 */
function keyOf({ choice, send }) {
  return send === null ? choice.split(":")[1] : String(send + 3);
}
