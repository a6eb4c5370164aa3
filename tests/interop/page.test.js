// docs/protocol.md against the built contract's metadata.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { Abi } from "@polkadot/api-contract";
import { compactAddLength, compactStripLength, stringToHex } from "@polkadot/util";
import { blake2AsHex, keccakAsHex } from "@polkadot/util-crypto";
import { SigningKey, computeAddress, concat, getBytes, hexlify, keccak256, sha256 } from "ethers";
import { STANDARD } from "./erc721/standard.js";
import { bundle, example, page, table, values } from "./page.js";

/** @typedef {{label: string, selector: string, mutates: boolean, payable: boolean, args: {label: string}[]}} Message */
/** @typedef {{constructors: Message[], messages: Message[], events: {label: string, signature_topic: string}[]}} Spec */
/** @typedef {{name: string, index: number, fields?: {name?: string}[]}} Variant */

/** @type {Spec} */
const { constructors, messages, events } = bundle.spec;
/** @type {{path: string[], def: {variant?: {variants: Variant[]}, composite?: Variant}}[]} */
const types = bundle.types
  .map((/** @type {any} */ { type }) => type)
  .filter((/** @type {any} */ type) => type.path?.[0] === "chimera_rules");

const namesIn = (/** @type {string} */ text) => [...text.matchAll(/(\w+): /g)].map(([, name]) => name);
const fieldNames = (/** @type {Variant} */ { fields = [] }) => fields.flatMap(({ name }) => name ?? []);

test("the page lists every message, with its selector, arguments and payment", () => {
  for (const [heading, specs] of Object.entries({
    Constructors: constructors,
    Transactions: messages.filter(({ mutates }) => mutates),
    Reads: messages.filter(({ mutates }) => !mutates),
  })) {
    const listed = table(heading).map(([label, selector, args, , note]) => [
      label,
      `0x${selector}`,
      namesIn(args),
      /^Pays (quote|the|any)/.test(note),
    ]);
    const built = specs.map(({ label, selector, args, payable }) => [
      label,
      selector,
      args.map((arg) => arg.label),
      payable,
    ]);
    assert.deepEqual(listed.sort(), built.sort());
  }
});

test("PSP34's selectors are the standard's", () => {
  const standard = {
    "PSP34::collection_id": "0xffa27a5f",
    "PSP34::balance_of": "0xcde7e55f",
    "PSP34::owner_of": "0x1168624d",
    "PSP34::allowance": "0x4790f55a",
    "PSP34::approve": "0x1932a8b0",
    "PSP34::transfer": "0x3128d61b",
    "PSP34::total_supply": "0x628413fe",
    "PSP34Metadata::get_attribute": "0xf19d48d1",
  };
  const built = messages.filter(({ label }) => label.startsWith("PSP34"));
  assert.deepEqual(Object.fromEntries(built.map(({ label, selector }) => [label, selector])), standard);
});

test("the page lists every event, with its topic", () => {
  const [own, logs] = [table("Events"), table("Logs")];
  assert.deepEqual(
    [...own, ...logs].map(([label, , topic]) => [label, `0x${topic}`]).sort(),
    events.map((event) => [event.label, event.signature_topic]).sort(),
  );
  for (const [, signature, topic] of own) assert.equal(blake2AsHex(signature), `0x${topic}`);
  for (const [, signature, topic] of logs) assert.equal(keccakAsHex(signature), `0x${topic}`);
});

// The bundle has no ERC-721 functions or errors. erc721.test.js holds the contract to the same ABI.
test("the page lists the functions, logs and errors of ERC-721's ABI", () => {
  const standard = (/** @type {string} */ kind) =>
    STANDARD.fragments.flatMap((fragment) => (fragment.type === kind ? fragment.format() : [])).sort();
  for (const [heading, kind] of Object.entries({ Functions: "function", Refusals: "error" })) {
    assert.deepEqual(
      table(heading)
        .map(([signature, selector]) => [signature, `0x${selector}`])
        .sort(),
      standard(kind).map((signature) => [signature, keccakAsHex(signature).slice(0, 10)]),
    );
  }
  assert.deepEqual(
    table("Logs")
      .map(([, signature]) => signature)
      .sort(),
    standard("event"),
  );
});

const TABLED = ["Event", "ContestEvent", "Error", "DeckError", "PSP34Error"];
for (const name of TABLED) {
  test(`the page lists every variant of ${name}`, () => {
    const variants = types.find(({ path }) => path.at(-1) === name)?.def.variant?.variants ?? [];
    assert.deepEqual(
      table(name).map(([index, variant, fields]) => [Number(index), variant, namesIn(fields)]),
      variants
        .toSorted((a, b) => a.index - b.index)
        .map((variant) => [variant.index, variant.name, fieldNames(variant)]),
    );
  });
}

test("the page has every other type, with its fields and variants in order", () => {
  const code = page.split("```rust")[1].replace(/\/\/.*/g, "");
  const definitions = code.split(/^(?=struct|enum|type)/m);
  // A Gabimon is shown as its number.
  for (const { path, def } of types.filter(
    ({ path }) => ![...TABLED, "Gabimon"].includes(`${path.at(-1)}`),
  )) {
    const text = definitions.find((text) => text.split(/\W/)[1] === path.at(-1)) ?? "";
    const variants = def.variant?.variants ?? [];
    const names = def.composite
      ? fieldNames(def.composite)
      : variants.flatMap((it) => [it.name, ...fieldNames(it)]);
    assert.match(text, new RegExp([path.at(-1), ...names].map((name) => `\\b${name}\\b`).join(".*"), "s"));
  }
});

test("the worked examples hash to what they say", () => {
  for (const heading of ["An offer's hash", "A request's seed", "A card's seed"]) {
    const { parts, hash } = example(heading);
    assert.equal(createHash("sha256").update(parts.join(""), "hex").digest("hex"), hash);
  }
});

test("the example's offer has the bundle's encoding", () => {
  const abi = new Abi(bundle);
  const { parts } = example("An offer's hash");
  const encoded = abi.registry.createType(
    "(ChimeraRulesProtocolContestTerms, ChimeraRulesProtocolContestPlayer)",
    getBytes(`0x${parts.join("")}`),
  );
  assert.equal(hexlify(encoded.toU8a()), `0x${parts.join("")}`);
  const [terms, opener] = /** @type {any} */ (encoded.toJSON());
  assert.deepEqual([terms.mode.match.window, opener.lineup[0].card.card], [300, { natomon: 61988 }]);
});

test("a match's worked step follows from its inputs", () => {
  const shown = values("A worked step");
  const { contract, id, offer, accepter, secret0, secret1, move0, move1 } = shown;
  assert.equal(offer, `0x${example("An offer's hash").hash}`);
  const hash = (/** @type {string} */ tag, /** @type {string[]} */ ...parts) =>
    keccak256(concat([stringToHex(`chimera/${tag}`), ...parts]));
  const sign = (/** @type {string} */ secret, /** @type {string} */ digest) =>
    new SigningKey(secret).sign(digest).serialized;

  const [key0, key1] = [secret0, secret1].map((secret) => computeAddress(secret).toLowerCase());
  const pairing = sha256(concat([offer, accepter]));
  const context = hash("game", contract, id, key0, key1, pairing);
  const seal = hash("seal", context, "0x0000", move0);
  const seed = hash("seed", context, "0x0000", move0, move1);
  const transcripts = [seal, concat([seal, move1]), concat([move0, move1])];
  const [digest1, digest2, digest3] = transcripts.map((bytes) => hash("sign", context, bytes));
  const signature1 = sign(secret0, digest1);
  const signature2 = sign(secret1, digest2);
  const signature3 = sign(secret0, digest3);
  const proof = concat([compactAddLength(getBytes(transcripts[2])), signature3, signature2]);
  const pass_digest = hash("pass", context, "0x01");
  const pass = concat(["0x01", sign(secret1, pass_digest)]);
  assert.deepEqual(shown, {
    ...{
      contract,
      id,
      offer,
      accepter,
      pairing,
      secret0,
      secret1,
      move0,
      move1,
      key0,
      key1,
      context,
      seal,
      seed,
    },
    ...{ digest1, digest2, digest3, signature1, signature2, signature3, proof, pass_digest, pass },
  });

  const message = new Abi(bundle).findMessage("advance_match");
  const signatures = [signature3, signature2].map((hex) => getBytes(hex));
  const fields = signatures.map((bytes) => ({ r: bytes.slice(0, 32), s: bytes.slice(32, 64), v: bytes[64] }));
  const [, input] = compactStripLength(
    message.toU8a([7, { transcript: transcripts[2], signatures: fields }, false]),
  );
  assert.equal(hexlify(input), concat([message.selector.toHex(), id, proof, "0x00"]));
});
