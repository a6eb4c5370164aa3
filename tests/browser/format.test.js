// Amounts as people type them on the site.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTokens } from "../../web/assets/lib/format.js";

test("an amount takes a point or a comma, and keeps every decimal", () => {
  for (const text of ["1.5", "1,5", " 1.50 "]) assert.equal(parseTokens(text), "1500000000000000000");
  assert.equal(parseTokens("0,125"), "125000000000000000");
  assert.equal(parseTokens("9.000000000000000001"), "9000000000000000001");
});

test("an amount that is unclear is refused", () => {
  assert.throws(() => parseTokens("1,000"), /could mean 1000 or 1\.000/);
  for (const text of ["", ".", "-1", "1e3", "1,000.5"]) assert.throws(() => parseTokens(text), /in digits/);
});
