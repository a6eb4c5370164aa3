// The names of twins in a fight's log, in the cases that no played fight is sure to have.

import assert from "node:assert/strict";
import { test } from "node:test";
import { siteModule } from "../support/site-module.js";

const { retell } = await siteModule("replay/wording.ts");

/** The opener's Kraken enters second, and stays when its twin leaves. */
const STEPS = [
  { type: "enters", side: 1, name: "Kraken", text: "Kraken steps up." },
  { type: "enters", side: 0, name: "Kraken", text: "Rival Kraken steps up." },
  { type: "dodged", side: 0, text: "Kraken dodges Rival Kraken's Drag." },
  { type: "enters", side: 1, name: "Golden Kraken", text: "Golden Kraken steps up." },
  { type: "hits", side: 1, text: "Golden Kraken's Drag hits Rival Kraken." },
  { type: "lane", number: 2, text: "Lane 2." },
  { type: "enters", side: 1, name: "Kraken", text: "Kraken steps up." },
];

/** @param {number | null} reader */
const told = (reader, kind = "contest") =>
  retell(STEPS, reader, kind).map((/** @type {{text: string}} */ { text }) => text);

test("only the other side's monster is a rival", () => {
  const asWritten = STEPS.map(({ text }) => text);
  assert.deepEqual(told(1), asWritten);
  assert.deepEqual(
    told(0),
    asWritten
      .with(1, "Your Kraken steps up.")
      .with(2, "Rival Kraken dodges your Kraken's Drag.")
      .with(4, "Golden Kraken's Drag hits your Kraken."),
  );
});

test("a spectator is told whose twin is whose", () => {
  assert.equal(told(null)[2], "The accepter's Kraken dodges the opener's Kraken's Drag.");
  assert.equal(told(null, "challenge")[2], "The wild Kraken dodges the challenger's Kraken's Drag.");
  assert.equal(told(null, "ladder")[2], "The defender's Kraken dodges the entrant's Kraken's Drag.");
});
