// Setting, changing and removing the player's own name.

import { h } from "../lib/dom.js";
import { parseName } from "../wasm/play.js";
import { actionButton } from "./actions.js";
import { ask } from "./dialogs.js";
import { button, field } from "./forms.js";
import { transact } from "./transact.js";

/** @param {string | null} name */
export function nameButtons(name) {
  return [
    button(name ? "Change name" : "Set a name", () => askForName(name)),
    name && actionButton("Remove name", () => transact({ type: "set_name", name: "" }), ""),
  ];
}

/** @param {string | null} before */
function askForName(before) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = h("input", { ...plain, required: true, value: before });
  const terms = h(
    "p",
    "muted",
    "Everyone sees it, beside part of your address, as others may choose the same. The chain keeps every name that you have had.",
  );
  ask("Your name", [field("Name", input), terms], "Save name", (cancelled) =>
    transact({ type: "set_name", name: parseName(input.value) }, cancelled),
  );
}
