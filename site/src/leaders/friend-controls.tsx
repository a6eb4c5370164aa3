// Choosing the accounts that a leaderboard ranks, and sharing its link.

import { me } from "../accounts";
import { plural, setSearch, withSearch } from "../lib";
import { type Content, CopyBox, Field, VERBATIM, ask, button, muted } from "../ui";
import { MOST_FRIENDS, readFriends } from "./friends";

const ADVICE = `Paste up to ${MOST_FRIENDS} addresses, in hex or SS58, with commas, spaces or lines between them. The list is kept only in the page's link, so bookmark or share that.`;

const choose = (accounts: string[]) => setSearch({ accounts: accounts.join(",") });

/** With no `friends`, the leaderboard is of everyone. */
export function friendButtons(friends: string[]): Content {
  const own = me.value?.address;
  if (friends.length === 0) return button("Rank your friends", () => askForFriends(own ? [own] : []));
  const canJoin = own && !friends.includes(own) && friends.length < MOST_FRIENDS;
  return [
    canJoin && button("Add me", () => choose([...friends, own]), "primary"),
    button("Edit the list", () => askForFriends(friends)),
    button("Show everyone", () => choose([])),
  ];
}

export function shareBox(friends: string[]): Content {
  const url = location.origin + withSearch({ accounts: friends.join(",") });
  return (
    <CopyBox label={`Share this table of ${plural(friends.length, "account")}`} text={url} noun="link" />
  );
}

/** What is typed goes into no draft, since it may be a secret in the wrong place. */
function askForFriends(accounts: string[]): void {
  const lines = accounts.map((address) => `${address}\n`).join("");
  // A paste at the start of the box would run into the first address.
  const toEnd = ({ currentTarget: box }: { currentTarget: HTMLTextAreaElement }) =>
    box.value === lines && box.setSelectionRange(lines.length, lines.length);
  const box = (naming: object) => (
    <textarea
      {...VERBATIM}
      {...naming}
      class="addresses"
      name="list"
      rows={6}
      defaultValue={lines}
      onFocus={toEnd}
    />
  );
  const isOnlyOwn = accounts.length === 1 && accounts[0] === me.value?.address;
  const content = [
    <Field label="Addresses" draw={box} />,
    muted(isOnlyOwn && "The first is yours. ", ADVICE),
  ];
  ask("Rank your friends", content, "Show their table", (_, { list }) => {
    const typed = readFriends(list);
    if (typed.problem) throw new Error(typed.problem);
    choose(typed.accounts);
  });
}
