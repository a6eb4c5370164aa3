// A live list of the API, one page at a time.

import { apiUrl, getPage } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { button } from "./forms.js";

/** @import { Item, Query, V1Path } from "../../types/routes.js" */

/**
 * @template Row
 * @typedef {(page: import("../lib/types.js").List<Row>) => Row[] | Promise<Row[]>} Annotate
 */

/**
 * The cursors that led to each list's current page, so that Back returns to the same page.
 * @type {Map<string, string[]>}
 */
const trails = new Map();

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
    const trail = trails.get(list) ?? [];
    const page = await getPage(path, params, trail.at(-1));
    return { items: await annotate(page), next: page.next, list, trail };
  }

  const region = live(signal, load, ({ items, next, list, trail }) => {
    /**
     * @param {string} name
     * @param {string[] | false} target
     */
    const turn = (name, target) =>
      button(
        name,
        async () => {
          if (!target) return;
          trails.set(list, target);
          await region.refresh();
          if (region.getBoundingClientRect().top < 0) region.scrollIntoView();
        },
        { class: "small", "aria-disabled": String(!target) },
      );
    const controls = [
      turn("Previous page", trail.length > 0 && trail.slice(0, -1)),
      h("small", "", `Page ${trail.length + 1}`),
      turn("Next page", next !== null && [...trail, next]),
    ];
    return [
      items.length > 0 ? draw(items) : drawEmpty(),
      (next || trail.length > 0) && h("div", "row pager", controls),
    ];
  });
  return region;
}
