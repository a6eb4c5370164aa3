// Making, backing up and restoring a guest account.

import { Field, VERBATIM, announce, ask, button, code, notice, row } from "../ui";
import { type Guest, createGuest, keepGuest, offersGuests, saveGuest } from "./guests";
import { select } from "./wallet";

export const FOR_TEST_TOKENS =
  "A guest account is for test tokens only. Never send it anything of real value.";
export const WHERE_THE_KEY_IS =
  "Its key is made in this browser and stays there. It signs with no prompt, so a button that shows a price pays it.";
/** Far more than 24 words take. */
const LONGEST_PHRASE = 1000;

export function offerGuest(): void {
  const restoring = button("Restore one from its words", () => (dialog.abort(), offerRestoring()), "small");
  const content = [notice(FOR_TEST_TOKENS), <p>{WHERE_THE_KEY_IS}</p>, row(restoring)];
  const dialog = ask("Play as a guest", content, "Make the account", () => createGuest().then(select));
}

export function offerRestoring(): void {
  const attributes = { name: "words", rows: 3, maxLength: LONGEST_PHRASE, required: true, translate: false };
  const box = (naming: object) => <textarea {...attributes} {...VERBATIM} {...naming} />;
  const warning = notice("Never enter the words of a wallet that holds anything of real value.");
  const content = [<Field label="Its 12 words" draw={box} />, warning];
  ask("Restore a guest account", content, "Restore", (_, { words }) => keepGuest(words, true).then(select));
}

export function offerBackup(guest: Guest): void {
  function download(): void {
    const file = document.createElement("a");
    file.href = `data:text/plain,${encodeURIComponent(`${guest.phrase}\n`)}`;
    file.download = `chimera-guest-${guest.address.slice(2, 8)}.txt`;
    file.click();
  }
  const words = guest.phrase.split(" ").map((word) => <li>{word} </li>);
  const content = [
    <p>These words are the account. Anyone who has them can spend from it, and nothing else restores it.</p>,
    <ol class="phrase" aria-label="Secret words" translate={false}>
      {words}
    </ol>,
    row(button("Save as a file", download)),
    <small>
      They restore it {offersGuests() && "on this site, "}in a Polkadot wallet, and with{" "}
      {code("chimera account import")}. They don't hold a match under way, so finish that here.
    </small>,
  ];
  ask("Back up your guest account", content, "I have saved them", () => {
    saveGuest({ ...guest, backed_up: true });
    announce("Keep them safe.");
  });
}
