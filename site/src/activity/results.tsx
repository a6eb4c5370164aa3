// What has happened to the player, from their inbox and in words.

import { player } from "../accounts";
import { signed } from "../lib";
import type { Schemas } from "../server";
import { type Content, link, money, say } from "../ui";

type InboxItem = Schemas["InboxItem"];

/** Browsers store these, so a new field must be optional. */
export interface Result {
  /** The id of its event. */
  id: number;
  /** The page that shows it. */
  path: string;
  outcome: InboxItem["outcome"];
  /** The opponent or the buyer. */
  other?: string | null;
  credited?: string;
  lostStake?: string;
  ratingChange?: number | null;
  /** Whether the player's seat on a ladder fought an entrant. */
  isDefence?: boolean;
}

const FOLDERS = {
  duel: "duels",
  match: "matches",
  ladder: "ladder",
  defence: "ladder",
  card: "cards",
  tournament: "tournaments",
};
const NOUNS = {
  duels: "duel",
  matches: "match",
  ladder: "ladder fight",
  cards: "card",
  tournaments: "tournament",
};
const SENTENCES: Record<Result["outcome"], (subject: Content, other: Content, who: string) => Content> = {
  won: (contest, rival, who) => say`${who} won ${contest} against ${rival}.`,
  lost: (contest, rival, who) => say`${who} lost ${contest} to ${rival}.`,
  drawn: (contest, rival, who) => say`${who} drew ${contest} with ${rival}.`,
  forfeited: (contest, rival) => say`You ran out of time, and forfeited ${contest} to ${rival}.`,
  walkover: (contest, rival) => say`You won ${contest}, as ${rival} ran out of time.`,
  expired: (contest) => say`Your offer of ${contest} ended unaccepted.`,
  refunded: (contest, rival) => say`Your ${contest} with ${rival} was called off.`,
  sold: (card, buyer) => say`You sold ${card} to ${buyer}.`,
  prize: (tournament) => say`A card of yours took a prize in ${tournament}.`,
};

export function resultOf({ about, number, outcome, other, event, ...item }: InboxItem): Result {
  return {
    id: event.id,
    path: `/${FOLDERS[about]}/${number}`,
    outcome,
    other,
    credited: item.credited,
    lostStake: item.lost_stake,
    ratingChange: item.rating_change,
    isDefence: about === "defence",
  };
}

export function tellResult(result: Result): Content {
  const { path, outcome, other, credited = "0", lostStake = "0", ratingChange, isDefence } = result;
  const [, folder, number] = path.split("/") as ["", keyof typeof NOUNS, string];
  const subject = link(path, `${NOUNS[folder]} #${number}`);
  return [
    SENTENCES[outcome](subject, other && player(other), isDefence ? "Your seat" : "You"),
    lostStake !== "0" && say` It cost you your stake of ${money(lostStake)}.`,
    credited !== "0" && say` ${money(credited)} went to your credit.`,
    typeof ratingChange === "number" && ` Rating ${ratingChange === 0 ? "unchanged" : signed(ratingChange)}.`,
  ];
}
