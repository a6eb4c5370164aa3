// Times that keep themselves current.

import { date, duration } from "../lib";
import { now } from "../server";
import type { Content } from "./text";

/** How far past an estimate it is still fair to say "any moment now". */
const GRACE_SECONDS = 20;

/** "in 3 h 20 min", or "5 min ago". */
export const when = (time: number): Content => <Time time={time} tell={relative} />;
/** "in about 25 s", for an estimate that may be overrun. */
export const expected = (time: number): Content => <Time time={time} tell={estimate} />;

function Time({ time, tell }: { time: number; tell: (secondsAhead: number) => string }): Content {
  const dateTime = new Date(time * 1000).toISOString();
  return (
    <time dateTime={dateTime} title={date(time)} aria-live="off">
      {tell(time - now.value)}
    </time>
  );
}

function relative(ahead: number): string {
  if (ahead >= 1) return `in ${duration(ahead)}`;
  return ahead > -60 ? "just now" : `${duration(-ahead).split(" ", 2).join(" ")} ago`;
}

function estimate(ahead: number): string {
  if (ahead >= 1) return `in about ${duration(ahead)}`;
  return ahead > -GRACE_SECONDS ? "any moment now" : "soon, though it is taking longer than usual";
}
