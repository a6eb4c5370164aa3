// Making, backing up and restoring a guest account.

import { createGuest, guestAt, noteBackup, offersGuests, restoreGuest } from "../guests.js";
import { getAccount } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { refreshAll, reminder } from "../lib/live.js";
import { funds } from "../play.js";
import { current, select } from "../wallet.js";
import { announce } from "./actions.js";
import { ask } from "./dialogs.js";
import { button, field } from "./forms.js";

/** @import { Guest } from "../guests.js" */

export const FOR_TEST_TOKENS =
  "A guest account is for test tokens only. Never send it anything of real value.";
export const WHERE_THE_KEY_IS =
  "Its key is made in this browser and stays there. It signs with no prompt, so a button that shows a price pays it.";
/** Far more than 24 words take. */
const LONGEST_PHRASE = 1000;

export function offerGuest() {
  const restoring = button(
    "Restore one from its words",
    () => {
      dialog.close();
      offerRestoring();
    },
    { class: "small" },
  );
  const content = [
    h("p", "notice", FOR_TEST_TOKENS),
    h("p", "", WHERE_THE_KEY_IS),
    h("div", "row", restoring),
  ];
  const dialog = ask("Play as a guest", content, "Make the account", async () => select(await createGuest()));
}

export function offerRestoring() {
  // A spelling checker, a translator or a form's memory would keep the words, or send them away.
  const words = h("textarea", {
    rows: 3,
    maxlength: LONGEST_PHRASE,
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    translate: "no",
  });
  const warning = "Never enter the words of a wallet that holds anything of real value.";
  const content = [field("Its 12 words", words), h("p", "notice", warning)];
  ask("Restore a guest account", content, "Restore", async () => select(await restoreGuest(words.value)));
}

/** @param {Guest} guest */
export function offerBackup(guest) {
  const save = () =>
    download(`chimera-guest-${guest.address.slice(2, 8)}.txt`, `${guest.phrase}\n`, "text/plain");
  const content = [
    h(
      "p",
      "",
      "These words are the account. Anyone who has them can spend from it, and nothing else restores it.",
    ),
    h(
      "ol",
      { class: "phrase", "aria-label": "Secret words", translate: "no" },
      guest.phrase.split(" ").map((word) => h("li", "", word, " ")),
    ),
    h("div", "row", button("Save as a file", save)),
    h(
      "small",
      "",
      [
        `They restore it ${offersGuests() ? "on this site, " : ""}in a Polkadot wallet, and with `,
        h("code", "", "chimera account import"),
      ],
      ". They don't hold a match under way, so finish that here.",
    ),
  ];
  ask("Back up your guest account", content, "I have saved them", () => {
    noteBackup(guest);
    refreshAll();
    announce("Keep them safe.");
  });
}

/** A browser may clear its storage, and Safari does after a week without a visit. */
export function backupReminder() {
  async function load() {
    const guest = guestAt(current()?.address);
    if (!guest || guest.backed_up) return null;
    const [{ cards, pending }, { balance, credit }] = await Promise.all([
      getAccount(guest.address),
      funds(guest.ss58),
    ]);
    return cards > 0 || pending.length > 0 || balance !== "0" || credit !== "0" ? guest.address : null;
  }
  return reminder(load, (address) => {
    const guest = guestAt(address);
    const text = "Your guest account now owns something, and only this browser has its key.";
    return (
      guest &&
      h(
        "p",
        "notice chore",
        h("span", "", text),
        button("Back it up", () => offerBackup(guest), { class: "small" }),
      )
    );
  });
}
