// Guest accounts: keys that are made, kept and used in this browser, and never leave it.

import { Key, newPhrase } from "#keys";
import { isTestChain, parseAddress } from "#play";
import { computed, signal } from "@preact/signals";
import { PlayError, keysUnder, loadKeys, onStored, randomBytes, recall, remember } from "../lib";
import { type Action, type Schemas, knownConfig } from "../server";
import { shownPrices } from "./shown-prices";

export interface Guest {
  version: 1;
  phrase: string;
  ss58: string;
  address: string;
  created: number;
  backed_up: boolean;
  /** The only game that the guest signs for. An earlier release stored none. */
  game?: Pick<Schemas["Config"], "genesis_hash" | "contract" | "version">;
}

/** Each guest has an entry of its own, so that making or restoring one can never replace another. */
const PREFIX = "chimera.guest.";

/** Oldest first. */
export const storedGuests = signal(readGuests());
onStored(PREFIX, () => (storedGuests.value = readGuests()));

/** This site's game, unless its chain's tokens may have value. */
const testGame = computed((): Guest["game"] => {
  if (!knownConfig.value) return undefined;
  const { genesis_hash, contract, version } = knownConfig.value;
  return isTestChain(genesis_hash) ? { genesis_hash, contract, version } : undefined;
});

export const offersGuests = (): boolean => testGame.value !== undefined;

export function playsHere({ game = testGame.value }: Guest): boolean {
  const here = testGame.value;
  return here !== undefined && game?.genesis_hash === here.genesis_hash && game.contract === here.contract;
}

export const guestAt = (address: string | undefined): Guest | undefined =>
  storedGuests.value.find((guest) => guest.address === address);

/** Ties to this game any guest that has none yet. */
export function admitGuests(): void {
  for (const guest of storedGuests.value.filter(({ game }) => !game))
    remember(PREFIX + guest.address, { ...guest, game: testGame.value });
  storedGuests.value = readGuests();
}

/** Returns the new guest's address. */
export async function createGuest(): Promise<string> {
  await loadKeys();
  return keepGuest(newPhrase(randomBytes(16)), false);
}

/** Keeping a guest's words again is how a player brings that guest to another game. */
export async function keepGuest(words: string, backed_up: boolean): Promise<string> {
  const [phrase, ss58] = await withKey(words, (key) => [key.phrase(), key.ss58()]);
  const address = parseAddress(ss58);
  const created = guestAt(address)?.created ?? Date.now();
  saveGuest({ version: 1, phrase, ss58, address, created, backed_up, game: testGame.value });
  // Asks the browser not to clear the site's storage when it runs short of room.
  void navigator.storage?.persist();
  return address;
}

export function saveGuest(guest: Guest): void {
  if (!remember(PREFIX + guest.address, guest))
    throw new PlayError("no_storage", "This browser can't save the key. Allow this site to store data.");
  storedGuests.value = readGuests();
}

/** Signs what the server prepared only if it is `action`, in the guest's game, at the price shown. */
export function signAsGuest(address: string, action: Action, prepared: Schemas["ToSign"]): Promise<string> {
  const guest = guestAt(address);
  if (!guest) throw new PlayError("no_account", "This browser no longer has that guest's key. Restore it.");
  const order = JSON.stringify({ game: guest.game ?? testGame.value, action, prices: shownPrices(action) });
  const customExtensions = Object.keys(prepared.chain.userExtensions).length;
  return withKey(guest.phrase, (key) => key.sign(order, JSON.stringify(prepared.payload), customExtensions));
}

async function withKey<Result>(words: string, work: (key: Key) => Result): Promise<Result> {
  await loadKeys();
  const key = new Key(words);
  try {
    return work(key);
  } finally {
    key.free();
  }
}

function readGuests(): Guest[] {
  const stored = keysUnder(PREFIX).map(recall<Guest>);
  return stored.filter((guest): guest is Guest => guest?.version === 1).sort((a, b) => a.created - b.created);
}
