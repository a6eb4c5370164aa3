// Trying decks, and taking one to the Battle Center.

import { deckBuilder } from "../deck/builder.js";
import { deployment } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { SET_CHOICES, chosenSet } from "../lib/sets.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { ask } from "../parts/dialogs.js";
import { tabs } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { priceTag } from "../parts/price.js";
import { empty } from "../parts/states.js";
import { transact } from "../parts/transact.js";
import { heading, link, section, table } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @type {import("../lib/router.js").Page} */
export function decksPage({ query, signal }) {
  const title = heading(
    "Decks",
    "Try a deck against a rival, train it on wild monsters, then take it to a duel.",
  );
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to build a deck")];
  const set = chosenSet(query);

  function challenge() {
    const action = /** @type {const} */ ({ type: "challenge", deck: builder.finish().deck });
    const price = priceTag();
    price.show(action, deployment().costs.challenge);
    const content = [h("p", "", "Your monsters fight in the order listed, and their items wear."), price];
    ask("Challenge wild monsters", content, "Pay and fight", (cancelled) => transact(action, cancelled));
  }

  const training = set === "natomon" && [
    actionButton("Challenge wild monsters", challenge, ""),
    h("small", "", "A win in a challenge raises each monster by one level."),
    link("/practice/decks", "Practise against the bot", "button"),
  ];
  const builder = deckBuilder(
    signal,
    { set, owner, isOrdered: true },
    link(`/duels/new?set=${set}`, "Duel with this deck", "button primary"),
    training,
  );
  return [
    title,
    tabs("Set", SET_CHOICES, set, (value) => navigate(`/decks?set=${value}`)),
    builder,
    set === "natomon" &&
      section(
        "Your challenges",
        paged(
          signal,
          () => ["challenges", { account: owner, limit: 5 }],
          challenges,
          () => empty("No challenges yet."),
        ),
      ),
  ];
}

/** @param {import("../lib/types.js").Challenge[]} items */
function challenges(items) {
  const rows = items.map(({ id, status, winner, requested }) => [
    link(`/challenges/${id}`, `Challenge #${id}`),
    status !== "fought"
      ? status === "pending"
        ? "Waiting"
        : "Refunded"
      : winner === null
        ? "Drawn"
        : ["Won", "Lost"][winner],
    when(requested.time),
  ]);
  return table(["Replay", "Result", "When"], rows);
}
