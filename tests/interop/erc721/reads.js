// ERC-165, Metadata, and who owns what.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Contract, ZeroAddress } from "ethers";
import { compile } from "../ethereum.js";
import { refuses } from "./checks.js";
import { at, burned, cards, cast, chain, dev, freshCard, mint, missingIds } from "./scene.js";
import { ACCEPTED } from "./standard.js";

export function describeReads() {
  describe("ERC-165 supportsInterface", () => {
    const ids = {
      "ERC-165": "0x01ffc9a7",
      "ERC-721": "0x80ac58cd",
      "ERC-721 Metadata": "0x5b5e139f",
      "ERC-4906": "0x49064906",
    };
    for (const [name, id] of Object.entries(ids)) {
      test(`is true for ${name}`, async () => assert.equal(await cards.supportsInterface(id), true));
    }

    test("is false for 0xffffffff", async () => {
      assert.equal(await cards.supportsInterface("0xffffffff"), false);
    });

    test("is false for Enumerable, the receiver's interface and unknown ids", async () => {
      for (const id of ["0x780e9d63", ACCEPTED, "0x00000000", "0x80ac58cc"]) {
        assert.equal(await cards.supportsInterface(id), false, id);
      }
    });

    // Each chain chooses the size of its unit of gas, so the limit is converted to this one's.
    test("answers a contract within the standard's 30,000 gas, as Paseo counts gas", async (t) => {
      const { Detector } = compile(new URL("detector.sol", import.meta.url));
      const detector = new Contract(await chain.deploy(cast.stranger, Detector), Detector.abi, cast.stranger);
      const limit = 30_000n * chain.gasPerPaseoGas;
      for (const [name, id] of Object.entries(ids)) {
        const [supported, used] = await detector.ask(at.game, id, limit);
        t.diagnostic(`${name}: ${used} gas on this node, which is ${used / chain.gasPerPaseoGas} of Paseo's`);
        assert.equal(supported, true, name);
        assert.ok(used < limit, name);
      }
    });
  });

  describe("Metadata", () => {
    test("name and symbol", async () => {
      assert.deepEqual([await cards.name(), await cards.symbol()], ["Chimera", "CHIMERA"]);
    });

    test("tokenURI leads to the card's metadata, for ids of one and two digits", async () => {
      const alive = (/** @type {bigint[]} */ ...ids) => ids.find((id) => !burned.includes(id));
      for (const id of [alive(7n, 8n, 9n), alive(10n, 20n, 12n), alive(19n, 18n, 17n)]) {
        const uri = await cards.tokenURI(id);
        assert.equal(uri, new URL(`/v1/cards/${id}/metadata.json`, dev.site).href);
        const { name, description, image } = await (await fetch(uri)).json();
        assert.match(name, new RegExp(` #${id}$`));
        assert.equal(typeof description, "string");
        assert.match(image, /^data:image\//);
      }
    });

    test("tokenURI throws for a card that does not exist", async () => {
      for (const id of missingIds(await freshCard())) {
        await refuses(cast.stranger, ["tokenURI", id], ["ERC721NonexistentToken", id]);
      }
    });
  });

  describe("balanceOf", () => {
    test("counts an owner's cards, from none", async () => {
      const newcomer = await chain.account();
      assert.equal(await cards.balanceOf(newcomer.address), 0n);
      await mint(newcomer, 3);
      assert.equal(await cards.balanceOf(newcomer.address), 3n);
    });

    test("throws for the zero address", async () => {
      await refuses(cast.stranger, ["balanceOf", ZeroAddress], ["ERC721InvalidOwner", ZeroAddress]);
    });
  });

  describe("ownerOf", () => {
    test("gives a card's owner", async () => assert.equal(await cards.ownerOf(await freshCard()), at.owner));

    test("throws for a card never minted, a burned one, and a real id with high bits set", async () => {
      for (const id of missingIds(await freshCard())) {
        await refuses(cast.stranger, ["ownerOf", id], ["ERC721NonexistentToken", id]);
      }
    });
  });
}
