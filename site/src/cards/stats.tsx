// A card's numbers by name, and how rare it is.

import { count, percent, plural, valueName, words } from "../lib";
import type { Card, Schemas } from "../server";
import { type Content, bar, barLine, detail, muted } from "../ui";

type Stats = Record<string, Content>;

export function statsOf(card: Card): Stats {
  if (card.set === "elemental") return elementalStats(card);
  if (card.set === "gabimon") return gabimonStats(card);
  const height = { "Bitcoin height": count(card.height) };
  if (card.kind === "item") return { ...itemStats(card), ...height };
  return { ...(card.class === "polymorph" ? { Level: card.level } : monsterStats(card)), ...height };
}

function monsterStats({ stats, weakness, level, slots, fame }: Schemas["MonsterFace"]): Stats {
  const attacks = stats.attacks.map(({ name, power, speed, accuracy }, index) => [
    `${index + 1}. ${name}`,
    [`${power} power`, detail(`${speed} speed · ${accuracy}% to hit`)],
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

function itemStats({ boosts, durability_left, fame }: Schemas["ItemFace"]): Stats {
  const gains = Object.fromEntries(boosts.map(({ stat, amount }) => [words(stat), `+${amount}`]));
  return { ...gains, "Fights left": durability_left, Fame: count(fame) };
}

function elementalStats(card: Schemas["ElementalFace"]): Stats {
  const spells = card.spells.map(({ name, element, rank }) => `${name} (${element} ${rank})`);
  const share = (points: number) => `${points / 100}%`;
  return {
    Tier: words(card.tier),
    HP: card.hp,
    Critical: share(card.crit_chance_bp),
    Attack: card.attack_hundredths / 100,
    Elements: card.elements.map(words).join(", "),
    Spells: spells.map((spell) => <span class="detail">{spell}</span>),
    Strength: share(card.strength_bp),
    Weakness: share(card.weakness_bp),
    "Element bonus": share(card.element_bonus_bp),
  };
}

function gabimonStats({ number, species_name, type, bonus }: Schemas["GabimonFace"]): Stats {
  const signedBonus = bonus.toLocaleString("en", { signDisplay: "exceptZero" });
  return { Number: number, Species: species_name, Type: words(type), "Battle bonus": signedBonus };
}

export function rarity({ score, odds, copies, traits }: Schemas["Rarity"]): Content {
  const name = (row: Schemas["Odds"]) => [<span class="muted">{words(row.trait)} </span>, valueName(row)];
  const lines = traits.map((row) => barLine(name(row), bar(row.expected), percent(row.expected)));
  const chance = `one mint in ${count(Math.round(1 / odds))} has`;
  const alike = copies === null ? chance : `the set has ${plural(copies, "card")} with`;
  const key = "100 points more is twice as rare. Each bar is a share of the cards that have that trait.";
  const lead = ["Rarity score ", <b class="money">{count(score)}</b>, `: ${alike} all its traits. ${key}`];
  return [muted(lead), <ul class="bars">{lines}</ul>];
}
