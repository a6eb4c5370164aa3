// How an account is shown. Anyone can choose any name, so a chosen one is always in quotes, which no
// name can hold, and beside part of the address. Only this browser's own accounts go by a bare word.

import { fill, h } from "../lib/dom.js";
import { abbreviate } from "../lib/format.js";
import { onRefresh } from "../lib/live.js";
import { chosenName, lookUpNames, onNamesChange } from "../lib/names.js";
import { accounts } from "../wallet.js";

/** @type {string | null} */
let house = null;

/** @param {string | null} address The account that this site's bot plays as. */
export function labelBot(address) {
  house = address;
}

/** Names change in place, so that nothing around them is redrawn, such as a replay that is playing. */
export function keepNamesCurrent() {
  const labels = () => [...document.querySelectorAll("[data-account]")];
  const addressOf = (/** @type {Element} */ label) => label.getAttribute("data-account") ?? "";
  onRefresh(() => lookUpNames(labels().map(addressOf)));
  onNamesChange(() => {
    for (const label of labels()) fill(label, labelContent(addressOf(label)));
  });
}

/**
 * What the wallet, or `chimera dev`, calls one of this browser's accounts. Any other goes by its address.
 * @param {string} address
 */
export function walletName(address) {
  return ownAccount(address)?.name ?? abbreviate(address);
}

/**
 * For where only a string will do, which does not follow a change of name.
 * @param {string} address
 */
export function playerName(address, name = chosenName(address)) {
  return name === null ? walletName(address) : namedParts(address, name).join(" ");
}

/** @param {string} address */
export function playerLabel(address) {
  return h("span", { class: "who", "data-account": address, translate: "no" }, labelContent(address));
}

/**
 * A link to an account, with a badge coloured by its address.
 * @param {string} address
 * @param {string} [name] One to show in place of the name that it has now.
 */
export function player(address, name) {
  const [hue, tint] = [2, 6].map((start) => parseInt(address.slice(start, start + 4), 16) % 360);
  const attributes = {
    class: "player",
    href: `/accounts/${address}`,
    title: address,
    "--hue": hue,
    "--tint": tint,
  };
  return h(
    "a",
    attributes,
    name ? h("span", { class: "who", translate: "no" }, labelContent(address, name)) : playerLabel(address),
  );
}

/** @param {string} address */
function labelContent(address, name = chosenName(address)) {
  const bot = address === house && [
    " ",
    h("span", { class: "tag", title: "This site's bot plays as it" }, "Bot"),
  ];
  if (name === null) return [walletName(address), bot];
  const [quoted, proof] = namedParts(address, name);
  return [quoted, " ", h("span", "proof", proof), bot];
}

/**
 * @param {string} address
 * @param {string} name
 */
function namedParts(address, name) {
  const own = ownAccount(address);
  return [`“${name}”`, abbreviate(address) + (own ? ` (${own.name})` : "")];
}

/** @param {string} address */
function ownAccount(address) {
  return accounts().findLast((account) => account.address === address);
}
