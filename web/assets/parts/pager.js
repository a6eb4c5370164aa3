// A live list of the API, one page at a time.

import { apiUrl, getPage } from "../lib/api.js";
import { focusOn, h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { keep } from "../lib/place.js";
import { button } from "./forms.js";

/** @import { Item, Query, V1Path } from "../../types/routes.js" */

/**
 * @template Row
 * @typedef {(page: import("../lib/types.js").List<Row>) => Row[] | Promise<Row[]>} Annotate
 */

/**
 * The cursors that led to a list's current page.
 * @param {string} list
 * @returns {string[]}
 */
function trailOf(list) {
  return history.state?.trails?.[list] ?? [];
}

/**
 * @param {number} page From 1.
 * @param {(() => unknown) | false} back
 * @param {(() => unknown) | false} on
 * @param {string} backName
 */
export function pageTurner(page, back, on, backName = "Previous page") {
  /**
   * @param {string} name
   * @param {typeof back} go
   */
  const turn = (name, go) => button(name, () => go && go(), { class: "small", "aria-disabled": String(!go) });
  return (
    (back || on) &&
    h("div", "row pager", turn(backName, back), h("small", "", `Page ${page}`), turn("Next page", on))
  );
}

/** @param {HTMLElement} list One whose page has just been turned. */
export function showStart(list) {
  focusOn(list);
  if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

/**
 * @template {V1Path} P
 * @param {AbortSignal} signal
 * @param {() => [P, Query<`/v1/${P}`>]} source The path and parameters. Call `refresh` when they change.
 * @param {(items: Item<`/v1/${P}`>[]) => import("../lib/dom.js").Child} draw
 * @param {() => import("../lib/dom.js").Child} drawEmpty
 * @param {Annotate<Item<`/v1/${P}`>>} [annotate] Gives a page's items, with what the API does not say.
 */
export function paged(signal, source, draw, drawEmpty, annotate = ({ items }) => items) {
  async function load() {
    const [path, params] = source();
    const list = apiUrl(path, params);
    const trail = trailOf(list);
    const page = await getPage(path, params, trail.at(-1));
    return { items: await annotate(page), next: page.next, list, trail };
  }

  /** @type {ReturnType<typeof live>} */
  const region = live(signal, load, ({ items, next, list, trail }) => {
    /** @param {string[]} target */
    const turnTo = (target) => async () => {
      keep({ trails: { ...history.state?.trails, [list]: target } });
      await region.refresh();
      showStart(region);
    };
    return [
      items.length > 0 ? draw(items) : drawEmpty(),
      pageTurner(
        trail.length + 1,
        trail.length > 0 && turnTo(trail.slice(0, -1)),
        next !== null && turnTo([...trail, next]),
      ),
    ];
  });
  return region;
}
