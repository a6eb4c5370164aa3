// Tells the player of each result, sale and prize, until they open its page or dismiss it.

import { useLocation } from "preact-iso/router";
import { useEffect, useState } from "preact/hooks";
import { me, player } from "../accounts";
import { isHidden } from "../lib";
import { isShown, posts } from "../matches/serving";
import { isConnected, isTouched, onChange, unindexedEvents } from "../server";
import { type Content, button, link, money, say, signButton } from "../ui";
import { type Result, catchUp, memoryOf, pageOf, update } from "./unseen";

const SHOWN_AT_FIRST = 2;
/** Contests of other players are watched too, and no result of the account's ever clears those. */
const MOST_WATCHED = 20;
const NOUNS = { duels: "duel", matches: "match", cards: "card", tournaments: "tournament" };
const SENTENCES: Record<Result["outcome"], (subject: Content, other: Content) => Content> = {
  won: (contest, rival) => say`You won ${contest} against ${rival}.`,
  lost: (contest, rival) => say`You lost ${contest} to ${rival}.`,
  drawn: (contest, rival) => say`You drew ${contest} with ${rival}.`,
  forfeited: (contest, rival) => say`You ran out of time, and forfeited ${contest} to ${rival}.`,
  walkover: (contest, rival) => say`You won ${contest}, as ${rival} ran out of time.`,
  expired: (contest) => say`Your offer of ${contest} ended unaccepted.`,
  refunded: (contest, rival) => say`Your ${contest} with ${rival} was called off.`,
  sold: (card, buyer) => say`You sold ${card} to ${buyer}.`,
  prize: (tournament) => say`A card of yours took a prize in ${tournament}.`,
};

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
        {results.slice(0, most).map(told)}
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
    return onChange((it) => isTouched("/v1/activity", { account }, it) && look());
  }, [account]);
}

/** A page shows a result before the index has it: from the best block, or as soon as a match `isDecided`. */
function useSeenOn(account: string, path: string, isDecided: boolean): void {
  const { unseen, watched } = memoryOf(account);
  const events = unindexedEvents.value;
  const isEarly =
    isDecided || events.some((_, index) => pageOf(account, events.slice(0, index + 1)) === path);
  const isLooking = !isHidden.value;
  useEffect(() => {
    const others = unseen.filter((result) => result.path !== path);
    if (isLooking && others.length < unseen.length) update(account, { unseen: others });
  });
  useEffect(() => {
    if (isLooking && isEarly) update(account, { watched: [path, ...watched].slice(0, MOST_WATCHED) });
  }, [isLooking, isEarly, path]);
}

function told({ id, path, outcome, other, credited = "0", lostStake = "0" }: Result): Content {
  const [, folder, number] = path.split("/") as ["", keyof typeof NOUNS, string];
  return (
    <li key={id}>
      {SENTENCES[outcome](link(path, `${NOUNS[folder]} #${number}`), other && player(other))}
      {lostStake !== "0" && say` It cost you your stake of ${money(lostStake)}.`}
      {credited !== "0" && say` ${money(credited)} went to your credit.`}
    </li>
  );
}
