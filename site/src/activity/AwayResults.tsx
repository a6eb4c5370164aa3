// Tells the player of each result, sale and prize, until they open its page or dismiss it.

import { useLocation } from "preact-iso/router";
import { useEffect, useState } from "preact/hooks";
import { me } from "../accounts";
import { isHidden } from "../lib";
import { isShown, posts } from "../matches/serving";
import { isConnected, isTouched, onChange, unindexedEvents } from "../server";
import { type Content, button, signButton } from "../ui";
import { tellResult } from "./results";
import { catchUp, memoryOf, pageOf, update } from "./unseen";

const SHOWN_AT_FIRST = 2;
/** Contests of other players are watched too, and no result of the account's ever clears those. */
const MOST_WATCHED = 20;

export function AwayResults(): Content {
  const account = me.value?.address;
  return account && isConnected.value !== null && <Results key={account} account={account} />;
}

function Results({ account }: { account: string }): Content {
  const [most, setMost] = useState(SHOWN_AT_FIRST);
  const { path } = useLocation();
  const post = posts.value.find(({ id }) => isShown(id));
  useNewResults(account);
  useSeenOn(account, path, post?.state?.plan.phase === "recording");

  const results = memoryOf(account).unseen.filter((result) => result.path !== path);
  if (results.length === 0 || (post && post.state?.plan.phase !== "over")) return null;
  const more = results.length - most;
  return (
    <section class="notice away" aria-label="While you were away">
      <ul>
        {results.slice(0, most).map((it) => (
          <li key={it.id}>{tellResult(it)}</li>
        ))}
        {more > 0 && <li>{button(`Show ${more} more`, () => setMost(Infinity), "small")}</li>}
      </ul>
      {signButton("✕", "Dismiss these results", () => update(account, { unseen: results.slice(most) }))}
    </section>
  );
}

function useNewResults(account: string): void {
  useEffect(() => {
    // A failure leaves the mark where it was, so the next look finds what this one missed.
    const look = () => void catchUp(account).catch(() => {});
    look();
    return onChange((it) => isTouched("/v1/accounts/{address}/inbox", { address: account }, it) && look());
  }, [account]);
}

/** A page shows a result before the index has it: from the best block, or as soon as a match `isDecided`. */
function useSeenOn(account: string, path: string, isDecided: boolean): void {
  const { unseen, watched } = memoryOf(account);
  const isEarly = isDecided || unindexedEvents.value.some((event) => pageOf(account, event) === path);
  const isLooking = !isHidden.value;
  useEffect(() => {
    const others = unseen.filter((result) => result.path !== path);
    if (isLooking && others.length < unseen.length) update(account, { unseen: others });
  });
  useEffect(() => {
    if (isLooking && isEarly) update(account, { watched: [path, ...watched].slice(0, MOST_WATCHED) });
  }, [isLooking, isEarly, path]);
}
