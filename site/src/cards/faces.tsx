// Cards as pictures: one face, a captioned tile, a grid, a fan.

import { me } from "../accounts";
import emblem from "../app/favicon.svg";
import { words } from "../lib";
import { busyCards, leavingCards } from "../outbox";
import type { Card, Schemas, SetName, Traits } from "../server";
import { type Content, link, list, money, tag } from "../ui";
import { asIncluded } from "./included";
import { SETS } from "./sets";

type Pictured = { id: number; image?: string; level?: number; durability_left?: number | null };

export const cardName = ({ name, id }: { name: string; id: number }): string => `${name} #${id}`;
export const cardLink = (id: number): Content => link(`/cards/${id}`, `card #${id}`);
export const setTag = (set: SetName): Content => tag(SETS[set].title, set);
export const portraitUrl = ({ id }: { id: number }): string => `/v1/cards/${id}/portrait.svg`;

/** The picture of a card that need not be minted. `name` is its height, DNA or number. */
export function artUrl(set: SetName, name: string | number, view: "face" | "portrait" = "face"): string {
  return `/v1/art/${set}/${encodeURIComponent(name)}/${view === "face" ? "image" : view}.svg`;
}

export function faceImage(src: string, alt = ""): Content {
  return <img class="face" width={500} height={700} loading="lazy" src={src} alt={alt} />;
}

/** `alt` is empty where a caption says the same. */
export function face(card: Pictured, alt = ""): Content {
  // A browser keeps a picture for as long as the page is open, unless its URL changes.
  const version = card.level ?? card.durability_left ?? null;
  const drawn = `/v1/cards/${card.id}/image.svg${version === null ? "" : `?v=${version}`}`;
  return faceImage(card.image ?? drawn, alt);
}

export function portrait(card: { id: number }): Content {
  return <img class="portrait" loading="lazy" src={portraitUrl(card)} alt="" />;
}

export const cardBack = (): Content => (
  <span class="card-back">
    <img src={emblem} alt="" />
  </span>
);

/** What the card's name leaves unsaid. */
export function summary(card: Schemas["Face"]): string {
  if (card.set === "elemental") return `${card.hp} HP`;
  const traits = card.set === "gabimon" ? [card.type] : [card.rarity, "mutation" in card && card.mutation];
  const named = traits.flatMap((trait) => (trait ? words(trait) : []));
  return named.filter((trait) => !card.name.includes(trait)).join(" · ");
}

export const caption = (card: Traits): Content => (
  <>
    <b class="name">{card.name}</b>
    <small class="traits">{[`#${card.id}`, summary(card)].filter(Boolean).join(" · ")}</small>
  </>
);

export const badge = (...text: Content[]): Content => <span class="badge">{text}</span>;

export function badges(card: Card): Content {
  const { id, owner, price, prize } = asIncluded(card);
  const isMine = owner === me.value?.address;
  const offer = price !== null && badge(isMine ? "For sale " : "Buy ", money(price));
  return (
    <span class="row">
      {leavingCards().includes(id) && badge("On its way out")}
      {offer && !isMine && busyCards().includes(id) ? badge("On its way to you") : offer}
      {prize !== "0" && badge("Prize ", money(prize))}
    </span>
  );
}

/** A card of a grid. One that has no page yet is no link. */
export function tile(key: string | number, href: string | undefined, ...content: Content[]): Content {
  return <li key={key}>{link(href, content, "tile")}</li>;
}

export const tileGrid = (tiles: Content[]): Content => list("card-grid", tiles, "Cards");

export function cardGrid(cards: Card[]): Content {
  return tileGrid(cards.map((it) => tile(it.id, `/cards/${it.id}`, face(it), caption(it), badges(it))));
}

/** Cards held like a hand, for decoration. */
export function fan(set: SetName): Content {
  return <div class="fan">{SETS[set].samples.map((name) => faceImage(artUrl(set, name)))}</div>;
}
