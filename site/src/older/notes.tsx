// What an older game says in place of whatever could cost an honest player money, and where cards have moved.

import { count, plural } from "../lib";
import { deployment, knownDeployment, useGet } from "../server";
import { type Content, code, link, muted, notice } from "../ui";

export function successorNote(refused: string): Content {
  return notice([
    `${refused} in this game: its contract is an older one, whose rules could cost you money. `,
    "Its cards can move to a successor, which its host makes with ",
    [code("chimera deploy --from FILE"), " or ", code("chimera dev --upgrade"), "."],
  ]);
}

/** For every page of a game whose cards have been copied to a successor. */
export function MovedNotice(): Content {
  const { contract, api = "" } = knownDeployment.value?.moved_to ?? {};
  // Anything but a web address, such as a script's, gets no link.
  const site = /^https?:\/\//i.test(api) && link(api, "Go to the successor", "button small");
  const text = [
    ["This game's cards have moved to its successor, ", code(contract), ". "],
    "Nothing is minted, crafted or bought here any more. You can still withdraw credit, and finish what is under way.",
  ];
  return contract && notice(text, "", site);
}

export function PredecessorNotice(): Content {
  const atStart = deployment().predecessor;
  const predecessor =
    useGet("/v1/deployment", atStart?.complete === false ? {} : null).data?.predecessor ?? atStart;
  if (!predecessor) return null;
  const { contract, cards, copied, complete } = predecessor;
  const progress = complete
    ? `Its cards up to #${cards} were copied here, with their ids and holders.`
    : `The game opens once that one's cards are copied: ${count(copied)} of ${plural(cards, "card")} so far.`;
  return (complete ? muted : notice)(["This game succeeds the one at ", code(contract), `. ${progress}`]);
}
