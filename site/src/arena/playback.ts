// Plays a fight's scenes as they come. It only shows what has happened, so nothing waits for it.

import { useLayoutEffect, useState } from "preact/hooks";
import { prefersStillness } from "../replay/Stage";
import type { Scene } from "../replay/scenes";

const SCENE_MS = 950;
/** Two quick players, or two bots, must not leave a spectator far behind. */
const MOST_BEHIND = 7;

/** `played` counts the scenes shown, and those after `from` came at once. `isUrgent` leaves no time to watch. */
export function usePlayback(film: Scene[], isUrgent = false): { from: number; played: number; skip(): void } {
  // What happened before the page was opened is not played again.
  const [place, setPlace] = useState({ from: 0, played: film.length, isHeld: false });
  const { from, played, isHeld } = place;
  const skip = () =>
    setPlace({ from: played < film.length ? played : 0, played: film.length, isHeld: false });
  useLayoutEffect(() => {
    if (played === film.length) return;
    // The film shrinks for a new practice, and when a tab that hands its seat over starts again.
    const isCatchingUp = film.length < played || (played === 0 && film.some(({ turn }) => turn > 0));
    if (isCatchingUp || isUrgent || document.hidden || prefersStillness()) skip();
    else if (!isHeld)
      setPlace({ from: played, played: Math.max(played + 1, film.length - MOST_BEHIND), isHeld: true });
  });
  useLayoutEffect(() => {
    const timer = isHeld ? setTimeout(setPlace, SCENE_MS, { ...place, isHeld: false }) : undefined;
    return () => clearTimeout(timer);
  }, [place]);
  return { from, played, skip };
}
