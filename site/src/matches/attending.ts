// One match as its page sees it: through the player's seat if this tab has it, and else as a spectator.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { me } from "../accounts";
import { type MatchState, Runner } from "./runner";
import { askFor, posts, shownMatch } from "./serving";
import { hasEnded, keyOf } from "./sides";

export interface Attendance extends MatchState {
  /** `elsewhere` if another tab plays, and `keyless` if this browser lacks the player's seat. */
  role: "player" | "spectator" | "elsewhere" | "keyless";
  runner: Runner;
  /** Moves the seat here from the tab that has it. */
  takeOver: () => void;
}

/** Null until the chain has first been read. */
export function useAttendance(id: number): Attendance | null {
  const account = me.value?.address;
  const latest = useRef<Attendance | null>(null);
  if (latest.current?.match.id !== id) latest.current = null;
  const isOver = latest.current?.plan.phase === "over";
  const own = posts.value.find(
    ({ facts, state }) => state?.match.id === id && keyOf(state.match, account) === facts.key,
  );
  const spectator = useSpectator(own || isOver ? null : id);
  const runner = own?.runner ?? spectator;
  const state = runner?.state.value;

  const key = state && keyOf(state.match, account);
  const post = posts.value.find(({ facts }) => facts.key === key);
  useLayoutEffect(() => {
    shownMatch.value = id;
    return () => void (shownMatch.value = null);
  }, [id]);
  useEffect(() => void (key && post?.elsewhere && askFor(key, false)));

  // While one runner hands over to another, and once the match is over, the last state stays.
  if (!runner || state?.match.id !== id || isOver) return latest.current;
  const isAway = key && !hasEnded(state.match) && (!post ? "keyless" : post.elsewhere && "elsewhere");
  const role = own ? "player" : isAway || "spectator";
  return (latest.current = { ...state, role, runner, takeOver: () => key && askFor(key, true) });
}

function useSpectator(id: number | null): Runner | null {
  const [runner, setRunner] = useState<Runner | null>(null);
  useLayoutEffect(() => {
    const stop = new AbortController();
    setRunner(id === null ? null : new Runner(id, null, stop.signal));
    return () => stop.abort();
  }, [id]);
  return runner;
}
