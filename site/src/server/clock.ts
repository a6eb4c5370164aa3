// The time that deadlines are measured by. It is the server's, since a player's clock may be hours out.

import { computed, effect, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { news } from "./feed";

/** Unix seconds. A component that reads it is drawn again every second. */
export const now = signal(Date.now() / 1000);

let lead = 0;
const tick = () => (now.value = Date.now() / 1000 + lead);
setInterval(tick, 1000);
effect(() => {
  if (news.value) lead = news.value.now - Date.now() / 1000;
  tick();
});

/** The contract goes by its blocks' time, which can lag. An instant chain has a block only when it needs one. */
export function hasPassed(deadline: number | null): boolean {
  const chain = news.value?.chain;
  return (
    deadline !== null && news.value !== null && deadline < (chain?.pace.inclusion ? chain.time : now.value)
  );
}

/** Draws the component again when the deadline passes, and not every second. */
export function useHasPassed(deadline: number | null): boolean {
  return useMemo(() => computed(() => hasPassed(deadline)), [deadline]).value;
}
