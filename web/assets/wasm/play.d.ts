/* tslint:disable */
/* eslint-disable */

import type { components } from "../../types/api.js";
type Set = components["schemas"]["CardSet"];
type Tier = components["schemas"]["Tier"];
type Tactic = components["schemas"]["Tactic"];
type Estimate = components["schemas"]["Estimate"];
type Address = string;
type CardId = number;
type DuelId = number;


/**
 * A deck of a duel that can still be fought. `duel` is null while its opening is on its way.
 */
export interface Sealed {
    duel: DuelId | null;
    deck: string;
}

/**
 * A deck's fighters, in order.
 */
export type Places = Place[];

/**
 * A deck, and the cards that its player holds. Any others may be left out.
 */
export interface Draft {
    deck: string;
    cards: Held[];
    terms: Terms;
}

/**
 * An answer of `/v1/duels/{id}` will do.
 */
export interface Fought {
    id: DuelId;
    opener: Address;
    accepter: Address | null;
    lineups: HeldSlot[][];
}

/**
 * Any of the API's cards will do. Only these fields are read.
 */
export interface Held {
    encoded: string;
    price?: string | null;
    /**
     * The fights that an item has been sent into, and that `encoded` does not count yet.
     */
    fights_under_way?: number;
}

/**
 * The file's JSON, which the command line reads and writes too.
 */
export type Secret = { version: number; contract: Address; opener: Address; set: Set; deck: string; salt: string; duel: DuelId | null };

/**
 * What a fight allows. One of the API's duels will do.
 */
export interface Terms {
    set: Set;
    tier_cap?: Tier | null;
}

/**
 * What the page has fetched for an `Against`.
 */
export type Opposition = { type: "random" } | { type: "recent"; duels: Fought[]; player: Address } | { type: "deck"; deck: string; cards: Held[] } | { type: "account"; cards: Held[] };

/**
 * What the player is about to do: part with cards, accept a duel or fight a challenge with a
 * deck, reveal a duel, or seal a deck.
 */
export type Step = { part: CardId[] } | { fight: string } | { reveal: DuelId } | { seal: string };

/**
 * Whom the player has named, so that the page knows what to fetch.
 */
export type Against = { type: "random" } | { type: "recent"; duels: number } | { type: "deck"; deck: string; cards: CardId[] } | { type: "account"; address: Address };

/**
 * Why a deck can't be played.
 */
export interface Fault {
    /**
     * The cards at fault.
     */
    cards: CardId[];
    /**
     * The cause, and what to do.
     */
    message: string;
    /**
     * The same for a deck that is sealed, and so can't be changed.
     */
    at_reveal: string;
    /**
     * Whether the same deck could yet become legal.
     */
    curable: boolean;
}

/**
 * `cards` are the player's. Those that the step does not touch may be left out.
 */
export interface Plan {
    step: Step;
    sealed: Sealed[];
    cards: Held[];
}

export interface HeldSlot {
    card: Held;
    items: Held[];
    tactic: Tactic;
}

export interface Place {
    card: CardId;
    items: CardId[];
    tactic: Tactic;
}

export interface Risk {
    cards: CardId[];
    /**
     * Whether it could make a sealed deck illegal. If not, it only gives part of one away.
     */
    spoils: boolean;
    message: string;
}

export interface Warnings {
    risks: Risk[];
    /**
     * What to say after them, if any spoils a deck.
     */
    penalty: string | null;
}

export type Cards = Held[];

export type Odds = Estimate;


/**
 * The most cards in one `claim_many` or `offer_many`, under this protocol `version`.
 */
export function batchSize(version: number): number;

/**
 * How many seconds a cancelled duel can still be accepted.
 */
export function cancelNotice(): number;

/**
 * Nothing, if the deck is legal.
 */
export function checkDeck(draft: Draft): Fault | undefined;

/**
 * What the opener publishes in place of the deck.
 */
export function commitment(secret: Secret): string;

/**
 * How a deck fares. It throws if the deck is illegal.
 */
export function estimate(draft: Draft, rivals: Uint8Array | number[]): Odds | undefined;

/**
 * The rivals to pass to `estimate` and `suggest`, or nothing if none could be met under `terms`.
 * It throws if a named deck is illegal.
 */
export function findRivals(opposition: Opposition, terms: Terms): Uint8Array | undefined;

/**
 * An amount in the contract's unit as an exact number of tokens, such as `1.5`.
 */
export function formatAmount(units: string): string;

/**
 * Reads a file, and refuses it unless it reveals `duel`, which has this `commitment`.
 */
export function importSecret(file: Uint8Array | number[], contract: string, duel: number, commitment: string): Secret;

/**
 * The risk of offering a card of `set` under this protocol `version`, if there is one.
 */
export function listingWarning(version: number, set: string): string | undefined;

/**
 * `salt` is 32 new random bytes.
 */
export function newSecret(contract: string, opener: string, set: Set, deck: string, salt: Uint8Array | number[]): Secret;

/**
 * Hex or SS58, as the 20-byte address in lower-case hex.
 */
export function parseAddress(text: string): string;

/**
 * Reads `random`, `recent`, a deck or an address.
 */
export function parseAgainst(text: string): Against;

/**
 * A typed number of tokens, in the contract's unit. `decimals` is how many the chain itself keeps.
 */
export function parseAmount(text: string, symbol: string, decimals: number): string;

/**
 * An account's name without the spaces around it. The empty one stands for none.
 */
export function parseName(text: string): string;

/**
 * Reads a secret that the browser has stored.
 */
export function parseSecret(text: string): Secret;

/**
 * What is left for prizes once the pot has paid a draw's fee. It throws why there should be no draw.
 */
export function potAfterDraw(entrants: number, pot: string, fee: string): string;

/**
 * Reads `MONSTER+ITEM:TACTIC,MONSTER`. It does not check that the deck is legal.
 */
export function readDeck(text: string): Places;

/**
 * The deck that does best against these rivals, or nothing if no card can fight.
 */
export function suggest(cards: Cards, rivals: Uint8Array | number[], terms: Terms): string | undefined;

/**
 * What to tell the player before a step.
 */
export function warnings(plan: Plan): Warnings;

/**
 * The inverse of `readDeck`.
 */
export function writeDeck(places: Places): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly batchSize: (a: number) => number;
    readonly cancelNotice: () => number;
    readonly checkDeck: (a: any) => [number, number, number];
    readonly commitment: (a: any) => [number, number, number, number];
    readonly estimate: (a: any, b: number, c: number) => [number, number, number];
    readonly findRivals: (a: any, b: any) => [number, number, number, number];
    readonly formatAmount: (a: number, b: number) => [number, number, number, number];
    readonly importSecret: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly listingWarning: (a: number, b: number, c: number) => [number, number, number, number];
    readonly newSecret: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => [number, number, number];
    readonly parseAddress: (a: number, b: number) => [number, number, number, number];
    readonly parseAgainst: (a: number, b: number) => [number, number, number];
    readonly parseAmount: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly parseName: (a: number, b: number) => [number, number, number, number];
    readonly parseSecret: (a: number, b: number) => [number, number, number];
    readonly potAfterDraw: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly readDeck: (a: number, b: number) => [number, number, number];
    readonly suggest: (a: any, b: number, c: number, d: any) => [number, number, number, number];
    readonly warnings: (a: any) => [number, number, number];
    readonly writeDeck: (a: any) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
