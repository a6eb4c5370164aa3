// Cards as pictures: one face, a captioned tile, a grid, a fan.

import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { artUrl } from "../play.js";
import { link, money } from "./widgets.js";

/** @import { Card, SetName, Traits } from "../lib/types.js" */

/**
 * @param {{id: number, image?: string, level?: number, durability_left?: number | null}} card
 * @param {string} alt Empty where a caption says the same.
 */
export function face(card, alt = "") {
  // A browser keeps a picture for as long as the page is open, unless its URL changes.
  const v = card.level ?? card.durability_left ?? null;
  return faceImage(card.image ?? `/v1/cards/${card.id}/image.svg${v === null ? "" : `?v=${v}`}`, alt);
}

/** @param {{id: number}} card */
export function portraitUrl(card) {
  return `/v1/cards/${card.id}/portrait.svg`;
}

/** @param {{id: number}} card */
export function portrait(card) {
  return h("img", { class: "portrait", loading: "lazy", src: portraitUrl(card), alt: "" });
}

/** @param {{id: number, name: string}} card */
export function cardName(card) {
  return `${card.name} #${card.id}`;
}

/** @param {number} id */
export function cardLink(id) {
  return link(`/cards/${id}`, `card #${id}`);
}

/**
 * What the card's name leaves unsaid.
 * @param {Traits} card
 */
export function summary(card) {
  if (card.set === "elemental") return `${card.hp} HP`;
  const traits = card.set === "gabimon" ? [card.type] : [card.rarity, "mutation" in card && card.mutation];
  return traits
    .flatMap((trait) => (trait ? words(trait) : []))
    .filter((trait) => !card.name.includes(trait))
    .join(" · ");
}

/** @param {Traits} card */
export function caption(card) {
  const details = [`#${card.id}`, summary(card)].filter(Boolean).join(" · ");
  return [h("b", "name", card.name), h("small", "traits", details)];
}

/** @param {Card & {leaving?: boolean}} card */
export function badges(card) {
  return h(
    "span",
    "row",
    card.leaving && h("span", "badge", "On its way out"),
    card.price !== null && h("span", "badge", "Buy ", money(card.price)),
    card.prize !== "0" && h("span", "badge", "Prize ", money(card.prize)),
  );
}

/** @param {Card} card */
function tile(card) {
  return h("a", { class: "tile", href: `/cards/${card.id}` }, face(card), caption(card), badges(card));
}

/** @param {Card[]} cards */
export function cardGrid(cards) {
  return h(
    "ul",
    { class: "card-grid", "aria-label": "Cards" },
    cards.map((card) => h("li", "", tile(card))),
  );
}

/**
 * Cards held like a hand, for decoration. They need not be minted.
 * @param {[SetName, string | number][]} cards
 */
export function fan(cards) {
  const faces = cards.map(([set, name], index) => {
    const image = faceImage(artUrl(set, name, "face"), "");
    const offset = index - (cards.length - 1) / 2;
    image.style.setProperty("--offset", String(offset));
    image.style.zIndex = String(cards.length - Math.ceil(Math.abs(offset)));
    return image;
  });
  return h("div", "fan", faces);
}

export function cardBack() {
  return h("span", "card-back", h("img", { src: "/assets/favicon.svg", alt: "" }));
}

/**
 * @param {string} src
 * @param {string} alt
 */
function faceImage(src, alt) {
  return h("img", { class: "face", width: 500, height: 700, loading: "lazy", src, alt });
}
