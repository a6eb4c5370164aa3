// The bytes of a duel's commitment, as docs/protocol.md gives them. It is made here so that the
// server learns neither the deck nor the salt.

import { PlayError } from "./play.js";

const TACTICS = ["first", "second", "best"];
const SLOT = /^(\d+(?:\+\d+)*)(?::([a-z]+))?$/;

/**
 * @param {{contract: string, opener: string, salt: string, deck: string}} secret
 * @returns {Promise<string>}
 */
export async function commitment({ contract, opener, salt, deck }) {
  if (!crypto.subtle) {
    throw new PlayError("insecure_page", "Duels need this site to be opened over HTTPS or on localhost.");
  }
  const bytes = [...fromHex(contract), ...fromHex(opener), ...fromHex(salt), ...encodeDeck(deck)];
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.from(bytes))));
}

export function newSalt() {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}

/** @param {string} deck */
function encodeDeck(deck) {
  const unreadable = new PlayError("bad_deck", "Write a deck as card ids: MONSTER+ITEM:TACTIC,MONSTER.");

  /** @param {unknown[]} list SCALE's one-byte form of its length is enough for any deck. */
  const length = (list) => {
    if (list.length >= 64) throw unreadable;
    return list.length << 2;
  };
  /** @param {string} digits */
  const id = (digits) => {
    if (Number(digits) >= 2 ** 32) throw unreadable;
    return [0, 8, 16, 24].map((shift) => (Number(digits) >>> shift) & 0xff);
  };
  /** @param {string} text */
  const slot = (text) => {
    const [, cards, tactic = "best"] = SLOT.exec(text) ?? [];
    if (!cards || !TACTICS.includes(tactic)) throw unreadable;
    const [fighter, ...items] = cards.split("+");
    return [...id(fighter), length(items), ...items.flatMap(id), TACTICS.indexOf(tactic)];
  };

  // Whatever is accepted here, the rules' parser must read the same way, or the reveal would fail.
  const tidy = deck
    .trim()
    .toLowerCase()
    .replace(/\s*([+:,])\s*/g, "$1")
    .replace(/(^|[+,])#/g, "$1");
  const slots = tidy.replace(/,+$/, "").split(",");
  return [length(slots), ...slots.flatMap(slot)];
}

/** @param {string} hex with `0x` */
function fromHex(hex) {
  return (hex.slice(2).match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
