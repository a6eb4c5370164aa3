// One page of a list of cards. It holds still while others mint and trade, and offers what is new.

import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { live } from "../lib/live.js";
import { button } from "../parts/forms.js";
import { pageTurner, showStart } from "../parts/pager.js";

export const PAGE_SIZE = 36;

/**
 * @template Item
 * @typedef {import("../lib/types.js").List<Item>} List
 */

/**
 * @template Item
 * @param {AbortSignal} signal
 * @param {import("./query.js").Browsing} browsing
 * @param {object} list
 * @param {(cursor: string | null) => Promise<List<Item>>} list.load
 * @param {(item: Item) => unknown} list.key What tells its items apart.
 * @param {(page: List<Item>) => import("../lib/dom.js").Child} list.draw
 */
export function steadyResults(signal, browsing, { load, key, draw }) {
  /** @type {{view: string, page: List<Item>} | null} */
  let held = null;
  const viewNow = () => JSON.stringify([...browsing.filters, browsing.position()]);

  async function read() {
    const [view, { cursor, page: number }] = [viewNow(), browsing.position()];
    const latest = await load(cursor);
    const shown = held?.view === view ? held.page.items : [];
    const isSame = String(shown.map(key)) === String(latest.items.map(key));
    if (isSame || shown.length === 0 || !held) {
      if (view === viewNow()) held = { view, page: latest };
      return { view, cursor, number, page: latest, news: null };
    }
    const known = new Map(latest.items.map((item) => [key(item), item]));
    const items = shown.map((item) => known.get(key(item)) ?? item);
    const added = latest.items.filter((item) => !shown.some((old) => key(old) === key(item))).length;
    held = { view, page: { ...held.page, items } };
    return { view, cursor, number, page: held.page, news: added };
  }

  async function showLatest() {
    held = null;
    await region.refresh();
    region.querySelector("a")?.focus();
  }

  /** @param {Parameters<typeof browsing.turn>} target */
  const turnTo =
    (...target) =>
    async () => {
      await browsing.turn(...target);
      showStart(region);
    };

  /** @type {ReturnType<typeof live>} */
  const region = live(signal, read, ({ cursor, number, page, news }) => {
    const earlier = browsing.earlier();
    const previous = earlier.at(-1) ?? null;
    const offer = news ? `Show ${plural(news, "new card")}` : "The list has changed. Show it";
    return [
      h(
        "div",
        { class: "news", role: "status" },
        news !== null && button(offer, showLatest, { class: "small primary" }),
      ),
      draw(page),
      pageTurner(
        number,
        cursor !== null && turnTo(previous, previous ? number - 1 : 1, earlier.slice(0, -1)),
        page.next !== null && turnTo(page.next, number + 1, cursor ? [...earlier, cursor] : []),
        previous || number <= 2 ? undefined : "First page",
      ),
    ];
  });
  return region;
}
