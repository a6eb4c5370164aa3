// The contract reads Solidity's encoding by itself, so it must also refuse bad input by itself.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { MaxUint256, ZeroHash, concat, dataSlice, getBytes, hexlify, toBeHex } from "ethers";
import { failsInBlock } from "./checks.js";
import { TOKEN, at, cast, freshCard } from "./scene.js";
import { SAFE, SAFE_WITH_DATA, STANDARD } from "./standard.js";

export function describeMalformedCalls() {
  describe("calls that Solidity would refuse", () => {
    /** A call of each function, which is checked to succeed as it stands. */
    async function soundCalls() {
      const id = await freshCard();
      /** @type {Record<string, unknown[]>} */
      const samples = {
        supportsInterface: ["0x01ffc9a7"],
        name: [],
        symbol: [],
        tokenURI: [id],
        balanceOf: [at.owner],
        ownerOf: [id],
        getApproved: [id],
        isApprovedForAll: [at.owner, at.operator],
        approve: [at.approved, id],
        setApprovalForAll: [at.stranger, true],
        transferFrom: [at.owner, at.recipient, id],
        [SAFE]: [at.owner, at.recipient, id],
        [SAFE_WITH_DATA]: [at.owner, at.recipient, id, toBeHex(7, 32)],
      };
      const calls = Object.entries(samples).map(([name, args]) => ({
        data: STANDARD.encodeFunctionData(name, args),
        types: STANDARD.getFunction(name)?.inputs.map(({ type }) => type) ?? [],
      }));
      for (const { data } of calls) await cast.owner.call({ to: at.game, data });
      return calls;
    }

    /** @param {string} data */
    const fails = (data, value = 0n) => failsInBlock(cast.owner, { to: at.game, data, value });

    /** @param {string} data */
    async function revertsWithNoData(data) {
      await assert.rejects(cast.owner.call({ to: at.game, data }), { data: "0x" });
      assert.equal(await fails(data), "ContractReverted");
    }

    /**
     * Sets one byte of each argument of a type to `byte`, in turn. Each such call must fail.
     * @param {string} type
     * @param {number[]} positions in the argument's word
     * @param {number} byte
     */
    async function failsWhenDirty(type, positions, byte) {
      const dirty = (await soundCalls()).flatMap(({ data, types }) =>
        types.flatMap((each, word) =>
          each === type
            ? positions.map((position) => getBytes(data).with(4 + 32 * word + position, byte))
            : [],
        ),
      );
      assert.notEqual(dirty.length, 0);
      for (const data of dirty) await revertsWithNoData(hexlify(data));
    }

    test("a payment with any function reverts", async () => {
      for (const { data } of await soundCalls()) await fails(data, TOKEN);
    });

    test("so does a payment of one wei, which is below the chain's own unit", async () => {
      for (const { data } of await soundCalls()) await fails(data, 1n);
    });

    test("calldata that is one byte short reverts", async () => {
      for (const { data, types } of await soundCalls()) {
        // With no arguments it is the selector that is short, and ink! refuses that in its own way.
        await (types.length > 0 ? revertsWithNoData : fails)(data.slice(0, -2));
      }
    });

    test("an address with dirty high bits reverts", () => failsWhenDirty("address", [0, 11], 1));
    test("a bool that is neither 0 nor 1 reverts", () => failsWhenDirty("bool", [0, 31], 2));

    // Solidity would revert. ERC-165 does not ask for that, and no interface has such an id.
    test("a supported id with dirty low bits is not supported", async () => {
      const sound = getBytes(STANDARD.encodeFunctionData("supportsInterface", ["0x01ffc9a7"]));
      for (const position of [4, 31]) {
        const data = hexlify(sound.with(4 + position, 1));
        assert.equal(await cast.owner.call({ to: at.game, data }), ZeroHash);
      }
    });

    test("`data` whose offset or length points past the calldata reverts", async () => {
      await failsWhenDirty("bytes", [0, 27, 28, 30], 0xff);
      const head = STANDARD.encodeFunctionData(SAFE_WITH_DATA, [
        at.owner,
        at.recipient,
        await freshCard(),
        "0x",
      ]);
      for (const length of [1n, 2n ** 32n - 1n, 2n ** 32n, MaxUint256]) {
        await revertsWithNoData(concat([dataSlice(head, 0, 4 + 4 * 32), toBeHex(length, 32)]));
      }
    });
  });
}
