// The arena's keyboard shortcuts.

import { useLayoutEffect } from "preact/hooks";

/** A digit goes by its key's place, since French and Czech keys show other signs. A letter goes by its sign. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isTaken = document.querySelector("dialog[open], :is(input, select, textarea):focus");
      if (isTaken || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const action = actions[/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
