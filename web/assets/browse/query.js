// A list of cards whose filters and page are in the URL, so that any view can be shared or gone back to.

import { keep } from "../lib/place.js";
import { pushQuery, rememberQuery } from "../lib/router.js";

const TRAITS = "kind class gender rarity element mutation albino tier type version shiny legendary";
const STATS = `height fame hp armor dodge crit_chance crit_damage power_1 speed_1 accuracy_1 power_2 speed_2
  accuracy_2 slots starting_level attack_hundredths weakness_bp strength_bp element_bonus_bp crit_chance_bp
  element_count spell_count number species bonus`;
const OTHER_NUMBERS = "id rarity_score price prize wins level durability_left";
const LEDGER = "set owner ids request for_sale has_prize burned q sort";

const names = (/** @type {string} */ text) => text.split(/\s+/);

/** The API refuses any other parameter, and links gain others as they are shared, such as `fbclid`. */
export const CARD_FILTERS = [
  ...names(`${LEDGER} ${TRAITS} ${STATS}`),
  ...names(`${STATS} ${OTHER_NUMBERS}`).flatMap((name) => [`min_${name}`, `max_${name}`]),
];

/** @typedef {ReturnType<typeof browsing>} Browsing */

/**
 * @param {URLSearchParams} given
 * @param {string[]} more The list's parameters beyond the card filters.
 * @param {() => unknown} onChange
 */
export function browsing(given, more, onChange) {
  const isFilter = (/** @type {string} */ name) => CARD_FILTERS.includes(name) || more.includes(name);
  const filters = new Map([...given].filter(([name, value]) => isFilter(name) && value !== ""));
  let cursor = given.get("cursor");
  let page = cursor ? Math.max(2, Math.floor(Number(given.get("page"))) || 2) : 1;
  /** @type {string | undefined} */
  let typedIn;

  function query() {
    const paging = cursor ? Object.entries({ page: String(page), cursor }) : [];
    return new URLSearchParams([...filters, ...paging]);
  }

  return {
    /** @type {ReadonlyMap<string, string>} */
    filters,
    position: () => ({ cursor, page }),

    /**
     * @param {Record<string, string>} changes An empty value takes a filter away.
     * @param {string} [typing] The field that is being typed in. All its changes are one step of the history.
     */
    change(changes, typing) {
      const differs = Object.entries(changes).some(([name, value]) => (filters.get(name) ?? "") !== value);
      if (!differs) return;
      for (const [name, value] of Object.entries(changes)) {
        if (value) filters.set(name, value);
        else filters.delete(name);
      }
      [cursor, page] = [null, 1];
      (typing && typing === typedIn ? rememberQuery : pushQuery)(query());
      typedIn = typing;
      onChange();
    },

    /**
     * The cursors of the earlier pages but the first. A shared link comes without them.
     * @returns {string[]}
     */
    earlier: () => history.state?.earlier ?? [],

    /**
     * @param {string | null} target
     * @param {number} number
     * @param {string[]} earlier
     */
    turn(target, number, earlier) {
      [cursor, page, typedIn] = [target, number, undefined];
      pushQuery(query());
      keep({ earlier });
      return onChange();
    },
  };
}
