// One tournament. With 9,960 entrants it is read a page of a round, or one card's path, at a time.

import { get, getAll } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { plural, sentence } from "../lib/format.js";
import { live } from "../lib/live.js";
import { lookAhead, outlook } from "../lib/queue.js";
import { rememberQuery } from "../lib/router.js";
import { boutBox, gabimonLink, roundName } from "../parts/bouts.js";
import { cardName, face } from "../parts/cards.js";
import { dropdown, field, form } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { empty, loading } from "../parts/states.js";
import { resultWait } from "../parts/waiting.js";
import { heading, link, money, panel, section, seedNote } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @import { Bout, Card, Gabimon, List, Path, Tournament } from "../lib/types.js" */

const BRACKET_ROUNDS = 3;

/** @type {import("../lib/router.js").Page} */
export function tournamentPage({ id, query, signal }) {
  async function load() {
    const tournament = await get(`tournaments/${id}`);
    return {
      tournament,
      wait: tournament.status === "pending" && outlook(await lookAhead(tournament.request)),
    };
  }

  return live(signal, load, ({ tournament, wait }) => {
    const { champion, entrants, pot, requested, seed, rounds } = tournament;
    const title = heading(`Tournament #${id}`, [
      `${plural(entrants, "entrant")}, a pot of `,
      money(pot),
      ", ",
      when(requested.time),
      ".",
    ]);
    if (wait) return [title, resultWait(wait)];
    if (!champion) return [title, empty("There were too few entrants, so the pot carried over.")];
    return [
      title,
      podium(champion, tournament.prizes),
      section("The last rounds", bracket(signal, tournament)),
      pathFinder(signal, tournament, query),
      rounds > BRACKET_ROUNDS && roundBrowser(signal, tournament),
      seedNote(seed),
    ];
  });
}

/**
 * @param {Gabimon} champion
 * @param {Tournament["prizes"]} prizes
 */
function podium(champion, prizes) {
  const winner = link(`/cards/${champion.id}`, face(champion, cardName(champion)), "champion");
  const lines = prizes.map(({ card, amount }) => h("li", "spread", gabimonLink(card), money(amount)));
  return h(
    "section",
    "panel podium gabimon",
    winner,
    h("div", "stack", h("h2", "", `${champion.name} is the champion`), h("ol", "lines", lines)),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {Tournament} tournament
 */
function bracket(signal, { id, rounds }) {
  const shown = Array.from({ length: rounds }, (_, index) => index + 1).slice(-BRACKET_ROUNDS);
  const load = () => Promise.all(shown.map((round) => get(`tournaments/${id}/rounds/${round}`)));
  const column = (/** @type {List<Bout>} */ { items }, /** @type {number} */ index) =>
    h(
      "div",
      "",
      h("h3", "", roundName(shown[index], rounds)),
      h(
        "ol",
        "",
        items.map((bout) => boutBox(bout)),
      ),
    );
  return live(signal, load, (lists) => h("div", "bracket", lists.map(column)));
}

/**
 * @param {AbortSignal} signal
 * @param {Tournament} tournament
 */
function roundBrowser(signal, { id, rounds }) {
  /** @type {[string, string][]} */
  const choices = Array.from({ length: rounds }, (_, index) => [
    String(index + 1),
    roundName(index + 1, rounds),
  ]);
  const round = dropdown(choices, "1", () => bouts.refresh());
  const draw = (/** @type {Bout[]} */ items) =>
    h(
      "ol",
      "bouts",
      items.map((bout) => boutBox(bout)),
    );
  /** @type {ReturnType<typeof paged>} */
  const bouts = paged(
    signal,
    () => [`tournaments/${id}/rounds/${round.value}`, { limit: 24 }],
    draw,
    () => empty("No bouts."),
  );
  return section("Every bout", h("div", "fields", field("Round", round)), bouts);
}

/**
 * @param {AbortSignal} signal
 * @param {Tournament} tournament
 * @param {URLSearchParams} query
 */
function pathFinder(signal, { id, rounds, requested }, query) {
  const card = h("input", { type: "number", min: 1, required: true, value: query.get("card") });
  const result = h("div", { class: "stack", "aria-live": "polite" });

  async function follow() {
    const wanted = card.value;
    rememberQuery(new URLSearchParams({ card: wanted }));
    fill(result, loading());
    const content = await get(`tournaments/${id}/cards/${wanted}`).then(
      (path) => journey(path, rounds),
      (error) => h("p", "notice bad", sentence(error)),
    );
    if (card.value === wanted) fill(result, content);
  }

  /** @param {Card[]} cards */
  function shortcuts(cards) {
    const entered = cards.filter(({ minted }) => minted.block <= requested.block);
    /** @type {[string, string][]} */
    const choices = entered.map((own) => [String(own.id), cardName(own)]);
    const chooser = dropdown([["", "Choose…"], ...choices], "", (value) => {
      card.value = value;
      if (value) void follow();
    });
    return entered.length > 0 && field("Or one of yours", chooser);
  }

  const owner = current()?.address;
  const mine = owner && live(signal, () => getAll("cards", { owner, set: "gabimon" }), shortcuts);
  if (card.value) void follow();
  return panel(
    "Follow a card",
    form("fields finder", follow, field("Card id", card), h("button", "", "Show its path"), mine),
    result,
  );
}

/**
 * @param {Path} path
 * @param {number} rounds
 */
function journey({ card, champion, prize, bouts }, rounds) {
  const result = champion ? "won the tournament" : `went out after ${plural(bouts.length - 1, "win")}`;
  return [
    h("p", "", `${cardName(card)} ${result}`, prize !== "0" && [", and earned ", money(prize)], "."),
    h(
      "ol",
      "bouts",
      bouts.map((bout) => boutBox(bout, roundName(bout.round, rounds))),
    ),
  ];
}
