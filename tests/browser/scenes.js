// Collections and duels for the deck builder's tests to start from.

/**
 * @import { Card, SetName } from "../../site/src/server/types.js"
 * @import { Dev } from "../support/dev.js"
 * @import { Seeded } from "../support/seeded.js"
 */

/**
 * @param {Dev} dev
 * @param {string} name
 * @param {Record<string, string>} filter Parameters of `/v1/cards`.
 * @returns {Promise<Card[]>}
 */
export async function cardsOf(dev, name, filter) {
  const query = new URLSearchParams({ owner: dev.accounts[name].address, limit: "200", ...filter });
  const { items, error } = await dev.call(`/v1/cards?${query}`);
  if (error) throw new Error(error.message);
  return items;
}

/**
 * Mints until the account has `count` cards that pass the filter. The seed decides how many packs that takes.
 * @param {Seeded} dev
 * @param {string} name
 * @param {{set: SetName} & Record<string, string>} filter
 */
export async function acquire(dev, name, filter, count = 1) {
  for (;;) {
    const cards = await cardsOf(dev, name, filter);
    if (cards.length >= count) return cards.slice(0, count).map(({ id }) => id);
    await dev.mint(name, filter.set, 20);
  }
}

/**
 * Mints until the account has that many Common Elementals of the primary element.
 * @param {Seeded} dev
 * @param {string} name
 * @param {string} element
 */
export function acquireCommons(dev, name, element, count = 1) {
  return acquire(dev, name, { set: "elemental", tier: "common", element }, count);
}

/**
 * Opens a duel behind the site's back. By default any deck may accept it.
 * @param {Dev} dev
 * @param {string} name
 * @param {SetName} set
 * @param {string} deck
 * @param {object} [terms] Fields of the action.
 * @returns {Promise<number>}
 */
export async function openDuel(dev, name, set, deck, terms) {
  const usual = { set, deck, stake: "0", lifetime: 3600, might_cap: "none" };
  const { duel } = await dev.send(name, { type: "open_duel", ...usual, ...terms });
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "open");
  return duel;
}

/**
 * @param {Dev} dev
 * @param {string} name
 * @param {number} duel
 * @param {string} deck
 */
export async function acceptDuel(dev, name, duel, deck) {
  await dev.send(name, { type: "accept_duel", duel, deck });
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status !== "open");
}

/**
 * Gives a browser the secret, as if it had opened an older game's duel.
 * @param {import("playwright-core").Page} page
 * @param {{commitment: string, secret: object}} opened
 */
export async function storeSecret(page, { commitment, secret }) {
  // Storage belongs to an origin, and this address starts no script.
  if (page.url() === "about:blank") await page.goto("/play/config");
  const stored = { [`chimera.secret.${commitment}`]: `${JSON.stringify(secret)}\n` };
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
}

/**
 * Picks or unpicks cards on a page's shelves.
 * @param {import("playwright-core").Page} page
 * @param {...number} ids
 */
export async function pick(page, ...ids) {
  for (const id of ids) await cardButton(page, id).click();
}

/**
 * The tile that picks a card, or puts it back.
 * @param {import("playwright-core").Page} page
 * @param {number} id
 * @param {boolean} [pressed]
 */
export function cardButton(page, id, pressed) {
  return page.getByRole("button", { name: new RegExp(` #${id}\\b`), pressed }).and(page.locator(".tile"));
}
