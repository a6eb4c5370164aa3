// The masthead's wallet controls, and reminders of the duels that wait for the player.

import { getAccount } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { fill, h, landmark } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { isUnderWay } from "../outbox/under-way.js";
import { accounts, awaitsWallet, connect, current, select } from "../wallet.js";
import { actionButton } from "./actions.js";
import { dropdown } from "./forms.js";
import { empty } from "./states.js";
import { link } from "./widgets.js";

const MOST_REMINDERS = 3;

export function drawAccountMenu() {
  const me = current();
  const known = new Map(accounts().map(({ address, name }) => [address, name]));
  const chooser = dropdown([...known, ["", "Signed out"]], me?.address ?? "", (address) =>
    select(address || null),
  );
  chooser.ariaLabel = "Account";
  const connected = accounts().some(({ source }) => source !== "dev");
  const canConnect =
    awaitsWallet() || (!connected && (known.size === 0 || Reflect.has(window, "injectedWeb3")));
  fill(
    landmark("account"),
    canConnect && actionButton("Connect wallet", connect, known.size > 0 ? "" : "primary"),
    known.size > 0 && chooser,
    me && link(`/accounts/${me.address}`, "My cards", "button"),
  );
}

/**
 * What a page shows in place of something that needs an account.
 * @param {string} purpose As in "to build a deck".
 */
export function signInPrompt(purpose) {
  return accounts().length > 0
    ? empty(`Choose an account at the top of the page ${purpose}.`)
    : empty(`Connect a Polkadot wallet ${purpose}.`, actionButton("Connect a wallet", connect));
}

/** A missed reveal costs a stake, so it is offered on every page. */
export function reminders() {
  async function load() {
    const me = current();
    const waiting = me
      ? await getAccount(me.address).then(
          (account) => account.waiting,
          () => [],
        )
      : [];
    return waiting
      .filter(
        ({ action, duel }) => action === "reveal" && !isUnderWay({ type: "reveal_duel", duel: duel.id }),
      )
      .slice(0, MOST_REMINDERS);
  }
  const region = live(new AbortController().signal, load, (due) =>
    due.map(({ duel, deadline }) => {
      const text = h(
        "span",
        "",
        `Duel #${duel.id} was accepted. Your time to reveal ends `,
        when(deadline),
        ".",
      );
      return h("p", "notice", text, link(`/duels/${duel.id}`, `Go to duel #${duel.id}`, "button small"));
    }),
  );
  region.replaceChildren();
  return region;
}
