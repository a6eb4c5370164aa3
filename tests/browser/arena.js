// Starting and playing matches through the site's pages.

import assert from "node:assert/strict";
import { until } from "../support/dev.js";
import { cardsOf, pick } from "./scenes.js";

/**
 * @import { Page } from "playwright-core"
 * @import { Seeded } from "../support/seeded.js"
 * @typedef {Awaited<ReturnType<typeof import("./browser.js").visitor>>} Player
 */

export const SHORT_PHONE = { width: 390, height: 720 };
const ELEMENTS = ["fire", "water", "grass"];

/**
 * Mints until the account has a full team, so that a fight takes several turns.
 * @param {Seeded} dev
 * @param {string} name
 */
export async function acquireTeam(dev, name) {
  for (;;) {
    const kinds = await Promise.all(
      ELEMENTS.map((element) => cardsOf(dev, name, { set: "natomon", element })),
    );
    if (kinds.every((cards) => cards.length > 0)) return kinds.map(([{ id }]) => id);
    await dev.mint(name, "natomon", 20);
  }
}

/**
 * It sets no might cap, so that any team can accept, whichever cards were dealt.
 * @param {Player} player
 * @param {number[]} team
 */
export async function offerMatch({ page, press, browseTo }, team, stake = "0") {
  await browseTo("/matches/new");
  await pick(page, ...team);
  await page.getByLabel("Stake").fill(stake);
  await page.getByLabel("Might cap").fill("none");
  await press("Open match");
}

/**
 * The id of the match that the page has been taken to.
 * @param {Page} page
 */
export async function invitedTo(page) {
  const link = await page.getByLabel("Invite someone with this link").inputValue();
  return Number(link.split("/").at(-1));
}

/**
 * Accepts with the deck that the page suggests, and gives that deck's text.
 * @param {Player} player
 * @param {number} id
 */
export async function acceptMatch({ page, press, browseTo }, id) {
  await browseTo(`/matches/${id}`);
  const deck = await chosenCards(page).textContent();
  await press("Accept match");
  return deck;
}

/** @param {Page} page */
export function chosenCards(page) {
  return page.getByRole("list", { name: "Chosen cards" });
}

/**
 * The attacks and monsters that can be chosen now.
 * @param {Page} page
 */
export function options(page) {
  return page
    .getByRole("group", { name: "Your options" })
    .locator('[aria-keyshortcuts][aria-disabled="false"]');
}

/** @param {Page} page */
export function result(page) {
  return page.getByRole("region", { name: "Result" });
}

/** @param {Page} page */
export function log(page) {
  return page.getByRole("list", { name: "Blow by blow" }).getByRole("listitem");
}

/**
 * Each player takes their first option, again and again, until `isDone`.
 * @param {Page[]} pages
 * @param {() => Promise<unknown>} isDone
 */
export async function playUntil(pages, isDone) {
  await until(async () => {
    if (await isDone()) return true;
    // A click that waited for its button would hang once the fight is over.
    for (const page of pages)
      await options(page).evaluateAll(([first]) => first instanceof HTMLElement && first.click());
    return false;
  }, "the fight to get that far");
}

/** @param {Page[]} pages */
export function playToTheEnd(pages) {
  return playUntil(pages, () => result(pages[0]).isVisible());
}

/**
 * Fails unless a page that has not scrolled shows its first option's name and forecast, uncovered.
 * @param {Page} page
 */
export async function assertMovesInView(page) {
  const place = await options(page)
    .first()
    .evaluate((option) => {
      const { left, width, top, bottom } = option.getBoundingClientRect();
      const isShown = option.contains(
        document.elementFromPoint(left + width / 2, Math.min(top + 75, bottom - 1)),
      );
      return { isShown, top, scrollY };
    });
  assert.ok(place.isShown && place.scrollY === 0, JSON.stringify(place));
}

/** @param {Page} page */
export function scrollsSideways(page) {
  // The body clips what overflows it, so the window's own width would hide a fault.
  return page.evaluate(() => document.body.scrollWidth > document.documentElement.clientWidth);
}
