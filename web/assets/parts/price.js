// What an action takes from the player's balance in all.

import { fill, h } from "../lib/dom.js";
import { parseTokens, sentence } from "../lib/format.js";
import { quote } from "../play.js";
import { current } from "../wallet.js";
import { money } from "./widgets.js";

/** Only a dry run knows the chain's fee. Where there can be none, the tag says that the fee is extra. */
export function priceTag() {
  const element = h("div", { class: "total", role: "group", "aria-label": "Price" });
  let turns = 0;

  /**
   * @param {import("../play.js").Action | null} action Null while it is incomplete. The server sees it.
   * @param {string | bigint} listed What the contract takes.
   */
  function show(action, listed) {
    const turn = ++turns;
    fill(element, money(listed), h("small", "", "plus the chain's fee"));
    const account = current();
    if (!action || !account) return;
    quote(account.ss58, action).then(
      ({ fee }) => {
        if (turn !== turns) return;
        fill(element, money(BigInt(listed) + BigInt(fee)), h("small", "", "at most, with the chain's fee"));
      },
      // Whatever is wrong will be said if the player goes ahead.
      () => {},
    );
  }

  /** @param {string} reason Why there is no price. */
  function explain(reason) {
    turns += 1;
    fill(element, h("small", "", reason));
  }

  /**
   * For an action that takes an amount which is being typed.
   * @param {string} typed
   * @param {(amount: string) => Parameters<typeof show>} terms
   */
  function showTyped(typed, terms) {
    try {
      show(...terms(parseTokens(typed)));
    } catch (error) {
      explain(sentence(error));
    }
  }

  return Object.assign(element, { show, explain, showTyped });
}
