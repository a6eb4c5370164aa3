// Amounts as people type them on the site.

import assert from "node:assert/strict";
import { test } from "node:test";
import { siteModule } from "../support/site-module.js";

const { exactMoney, knownConfig, parseTokens } = await siteModule("ui/money.tsx", "server/game.ts");

/** @param {{symbol: string, decimals: number}} token */
const useToken = (token) => void (knownConfig.value = { token });
useToken({ symbol: "DOT", decimals: 18 });

test("an amount takes a point or a comma, and keeps every decimal", () => {
  for (const text of ["1.5", "1,5", " 1.50 "]) assert.equal(parseTokens(text), "1500000000000000000");
  assert.equal(parseTokens("0,125"), "125000000000000000");
  assert.equal(parseTokens("9.000000000000000001"), "9000000000000000001");
});

test("an amount that is unclear is refused", () => {
  assert.throws(() => parseTokens("1,000"), /could mean 1000 or 1\.000/);
  for (const text of ["", ".", "1e3"]) assert.throws(() => parseTokens(text), /is not an amount/);
  assert.throws(() => parseTokens("-1"), /is negative/);
  assert.throws(() => parseTokens("1,000.5"), /more than one separator/);
});

test("an amount that the chain could not pay is refused", (t) => {
  useToken({ symbol: "DOT", decimals: 10 });
  t.after(() => useToken({ symbol: "DOT", decimals: 18 }));
  assert.equal(parseTokens("0.0000000001 dot"), "100000000");
  assert.throws(() => parseTokens("0.00000000001"), /at most 10 decimals/);
});

test("an amount is shown with every decimal, and only its thousands are grouped", () => {
  assert.equal(exactMoney(1234567_000123400000000000n), "1,234,567.0001234 DOT");
  assert.equal(exactMoney("0"), "0 DOT");
});
