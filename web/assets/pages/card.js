// One card: its face, what can be done with it, its stats, DNA, rarity and history.

import { deployment, get, isDrawPending, can } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { count, percent, plural, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { busyCards } from "../outbox/under-way.js";
import { activity } from "../parts/activity.js";
import { cardActions } from "../parts/card-actions.js";
import { cardLink, cardName, face, summary } from "../parts/cards.js";
import { contestList } from "../parts/contests.js";
import { dnaPanel } from "../parts/dna.js";
import { player } from "../parts/players.js";
import { salesView } from "../parts/sales.js";
import { onItsWay } from "../parts/waiting.js";
import { bar, described, heading, link, money, panel, record, section, setTag } from "../parts/widgets.js";
import { genes } from "../play.js";

/** @import { Card, Rarity, Schemas } from "../lib/types.js" */

/** @type {import("../lib/router.js").Page} */
export async function cardPage({ id, signal }) {
  const [card, rarity] = await Promise.all([get(`cards/${id}`), get(`cards/${id}/rarity`)]);
  const dna = card.set === "natomon" && (await genes(card.height));
  async function load() {
    const busy = busyCards().includes(card.id);
    const latest = await get(`cards/${id}`);
    const mayBeHeldUp = can("listing_gabimon") && latest.set === "gabimon" && latest.price !== null;
    return { card: latest, busy, heldUp: mayBeHeldUp && (await isDrawPending()) };
  }
  const hasMatches = can("matches") && card.set === "natomon";
  const picture = showcase(card);
  const details = h(
    "div",
    "stack wide",
    heading(cardName(card), [setTag(card.set), " ", summary(card)]),
    live(signal, load, (state) => {
      fill(picture, face(state.card, cardName(card)));
      return holding(state);
    }),
    dna && dnaPanel(dna),
    rarityPanel(rarity),
    panel(
      "Sales of cards like it",
      salesView(signal, () => ({ like: card.id }), "No card like it has been sold yet."),
    ),
    can("token_uris") && !card.burned && tokenPanel(card),
    hasMatches &&
      section(
        "Matches",
        contestList(signal, "matches", () => ({ card: card.id, limit: 4 }), "It has played in no match."),
      ),
    panel("History", activity(signal, { card: card.id })),
  );
  return h("div", `card-page ${card.set}`, picture, details);
}

/**
 * The face, which leans towards the pointer.
 * @param {Card} card
 */
function showcase(card) {
  const frame = h("div", "showcase", face(card, cardName(card)));
  frame.addEventListener("pointermove", ({ clientX, clientY }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    frame.style.setProperty("--x", String((clientX - left) / width - 0.5));
    frame.style.setProperty("--y", String((clientY - top) / height - 0.5));
  });
  return frame;
}

/** @param {{card: Card, busy: boolean, heldUp: boolean}} state */
function holding({ card, busy, heldUp }) {
  const ownership = described("facts", {
    Owner: card.owner ? player(card.owner) : "Nobody: it was burned in the forge",
    Price: card.price && money(card.price),
    "Unclaimed prize": card.prize === "0" ? null : money(card.prize),
    [fightsOf(card)]: record(card.record),
    [card.made_from.length > 0 ? "Forged" : "Minted"]: link(
      `/requests/${card.minted.request}`,
      when(card.minted.time),
    ),
    Became: card.became && cardLink(card.became),
    "Made from": card.made_from.length > 0 ? h("span", "row", card.made_from.map(cardLink)) : null,
  });
  const actions =
    busy && !card.burned
      ? onItsWay("Your transaction for this card is on its way.")
      : cardActions(card, heldUp);
  return [panel("Ownership", ownership, actions), panel("Stats", described("facts", stats(card)))];
}

/** @param {Card} card What its record counts. */
function fightsOf({ set }) {
  if (set === "gabimon") return "Duels and bouts";
  return can("matches") && set === "natomon" ? "Duels and matches" : "Duels";
}

/** @param {Card} card */
function stats(card) {
  if (card.set === "elemental") return elementalStats(card);
  if (card.set === "gabimon") return gabimonStats(card);
  const own =
    card.kind === "item"
      ? itemStats(card)
      : card.class === "polymorph"
        ? { Level: card.level }
        : monsterStats(card);
  return { ...own, "Bitcoin height": count(card.height) };
}

/** @param {Schemas["MonsterFace"]} card */
function monsterStats({ stats, weakness, level, slots, fame }) {
  const attacks = stats.attacks.map(({ name, power, speed, accuracy }, index) => [
    `${index + 1}. ${name}`,
    [`${power} power`, h("small", "detail", `${speed} speed · ${accuracy}% to hit`)],
  ]);
  return {
    HP: stats.hp,
    Armor: stats.armor,
    Dodge: `${stats.dodge}%`,
    Critical: `${stats.crit_chance}% · ×${stats.crit_damage / 100}`,
    ...Object.fromEntries(attacks),
    "Weak to": weakness && words(weakness),
    Level: level,
    "Item slots": slots,
    Fame: count(fame),
  };
}

/** @param {Schemas["ItemFace"]} card */
function itemStats({ boosts, durability_left, fame }) {
  return {
    ...Object.fromEntries(boosts.map(({ stat, amount }) => [words(stat), `+${amount}`])),
    "Fights left": durability_left,
    Fame: count(fame),
  };
}

/** @param {Schemas["ElementalFace"]} card */
function elementalStats(card) {
  const share = (/** @type {number} */ points) => `${points / 100}%`;
  return {
    Tier: words(card.tier),
    HP: card.hp,
    Critical: share(card.crit_chance_bp),
    Attack: card.attack_hundredths / 100,
    Elements: card.elements.map(words).join(", "),
    Spells: card.spells.map(({ name, element, rank }) => h("span", "detail", `${name} (${element} ${rank})`)),
    Strength: share(card.strength_bp),
    Weakness: share(card.weakness_bp),
    "Element bonus": share(card.element_bonus_bp),
  };
}

/** @param {Schemas["GabimonFace"]} card */
function gabimonStats({ number, species_name, type, bonus }) {
  return {
    Number: number,
    Species: species_name,
    Type: words(type),
    "Battle bonus": bonus.toLocaleString("en", { signDisplay: "exceptZero" }),
  };
}

/** @param {Card} card */
function tokenPanel({ id }) {
  const lead =
    "This card is an ERC-721 token. To see it in an Ethereum wallet that holds it, add this chain there, choose to import an NFT, and enter these.";
  const token = { Contract: h("code", "whole", deployment().contract), "Token ID": h("code", "whole", id) };
  return panel("In a wallet", h("p", "muted", lead), described("facts", token));
}

/** @param {Rarity} rarity */
function rarityPanel({ score, odds, copies, traits }) {
  const rows = traits.map(({ trait, value, label, expected }) =>
    h(
      "li",
      "",
      h("span", "", h("span", "muted", `${words(trait)} `), label ?? words(String(value))),
      bar(expected),
      h("span", "", percent(expected)),
    ),
  );
  const lead = h(
    "p",
    "muted",
    "Rarity score ",
    h("b", "money", count(score)),
    copies === null
      ? `: one mint in ${count(Math.round(1 / odds))} has all its traits. `
      : `: the set has ${plural(copies, "card")} with all its traits. `,
    "100 points more is twice as rare. Each bar is a share of the cards that have that trait.",
  );
  return panel("Rarity", lead, h("ul", "bars", rows));
}
