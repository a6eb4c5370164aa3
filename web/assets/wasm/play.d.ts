/* tslint:disable */
/* eslint-disable */

export type Phase = "open" | "confirming" | "revealing" | "choosing" | "waiting" | "unrecorded" | "overdue" | "recording" | "over";
export interface Clock { against: Side | null; seconds: number; blocks: number }



import type { components } from "../../types/api.js";
type Set = components["schemas"]["CardSet"];
type Tier = components["schemas"]["Tier"];
type Tactic = components["schemas"]["Tactic"];
type Estimate = components["schemas"]["Estimate"];
type Action = components["schemas"]["Action"];
type Side = components["schemas"]["Side"];
type Address = string;
type CardId = number;
type DuelId = number;


/**
 * A deck that has yet to be revealed. `duel` is null while its opening is on its way.
 */
export interface Sealed {
    duel: DuelId | null;
    /**
     * Whether `duel` is a match's id.
     */
    is_match?: boolean;
    deck: string;
}

/**
 * A deck's fighters, in order.
 */
export type Places = Place[];

/**
 * A deck, and its player's cards. Cards that are not in the deck may be left out.
 */
export interface Draft {
    deck: string;
    cards: Held[];
    terms: Terms;
}

/**
 * A fight so far. A `BattleView` has this shape.
 */
export interface Position {
    decks: string[];
    moves: PlayedStep[];
}

/**
 * A fight's rules for decks. A duel from the API has this shape. A match's set is `natomon`.
 */
export interface Terms {
    set: Set;
    tier_cap?: Tier | null;
    fame_cap?: number | null;
}

/**
 * A fought duel. An answer of `/v1/duels/{id}` has this shape.
 */
export interface Fought {
    id: DuelId;
    opener: Address;
    accepter: Address | null;
    lineups: HeldSlot[][];
}

/**
 * A secret file's JSON, in the format that the command line uses too.
 */
export type Secret = { version: number; contract: Address; opener: Address; set: Set; deck: string; salt: string; duel: DuelId | null };

/**
 * Save `seat` before `action` is signed.
 */
export interface NewSeat {
    seat: string;
    action: Action;
}

/**
 * The fields that are read from a card. Any card from the API has this shape.
 */
export interface Held {
    encoded: string;
    price?: string | null;
    /**
     * How many pending fights the item is in, which `encoded` does not count yet.
     */
    fights_under_way?: number;
}

/**
 * The fight so far.
 */
export type BattleView = components["schemas"]["BattleView"];

/**
 * The limits and the default for a match's window: the seconds that a hurried player has to answer.
 */
export interface Windows {
    least: number;
    usual: number;
    most: number;
}

/**
 * The rivals that the player asked for, which tells the page what to fetch.
 */
export type Against = { type: "random" } | { type: "recent"; duels: number } | { type: "deck"; deck: string; cards: CardId[] } | { type: "account"; address: Address };

/**
 * What a page may know of a seat.
 */
export interface SeatFacts {
    contract: Address;
    account: Address;
    /**
     * The address of the seat's key, as listed in the match's `keys`.
     */
    key: Address;
    /**
     * Null for an opener until the acceptance is final.
     */
    id: number | null;
    deck: string;
    /**
     * Null for an accepter.
     */
    commitment: string | null;
}

/**
 * What an opener decides, besides the deck. Times are in seconds.
 */
export interface MatchOffer {
    stake: string;
    opponent?: string | null;
    fame_cap: number | null;
    window: number;
    lifetime: number;
}

/**
 * What the page has fetched for an `Against`.
 */
export type Opposition = { type: "random" } | { type: "recent"; duels: Fought[]; player: Address } | { type: "deck"; deck: string; cards: Held[] } | { type: "account"; cards: Held[] };

/**
 * What the player is about to do: part with cards, accept a duel or a match or fight a challenge
 * with a deck, reveal a duel, or seal a deck.
 */
export type Step = { part: CardId[] } | { fight: string } | { reveal: DuelId } | { seal: string };

/**
 * What to show and do now.
 */
export type MatchPlan = { phase: Phase; message: string; side: Side | null; clock: Clock | null; chosen: [boolean, boolean]; connected: [boolean, boolean] | null; spectators: number; silent_seconds: number; duty: Action | null; offer: Action | null };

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
     * The message for a deck that is already sealed, and so can't be changed.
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

export interface PlayedStep {
    choices: string[];
    seed: string;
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
 * One player's or spectator's part in one match. `now` is `performance.now()`.
 */
export class MatchClient {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `undefined` until the opener's deck is revealed.
     */
    battle(): BattleView | undefined;
    /**
     * Takes one of the battle's `options`, for its `step`.
     */
    choose(step: number, choice: string, now: number): void;
    /**
     * Takes a message from the relay. Unknown messages are ignored.
     */
    hear(message: string, now: number): void;
    /**
     * The transcript's length, to pass as `held` to `/play/matches/{id}`.
     */
    length(): number;
    /**
     * A spectator has no `seat`. `entropy` is 32 new random bytes. Hold the seat's lock before reading it.
     */
    constructor(contract: string, id: number, seat: string | null | undefined, entropy: Uint8Array | number[]);
    /**
     * The messages to send to the relay now.
     */
    outgoing(): string[];
    /**
     * `undefined` before the first `see`.
     */
    plan(now: number): MatchPlan | undefined;
    /**
     * Resigns in the first step in which the player has not yet sent a move.
     */
    resign(now: number): void;
    /**
     * Says that `seat` is stored. If the seat has changed meanwhile, it is still unsaved.
     */
    saved(seat: string): void;
    /**
     * Takes the `sighting` of `/play/matches/{id}`. Throws if a final acceptance leaves this seat out.
     */
    see(sighting: string, now: number): void;
    /**
     * Says that the WebSocket has opened or closed.
     */
    setConnected(is_connected: boolean): void;
    /**
     * Takes the `proof` of `/v1/matches/{id}`, for when the node has pruned the block that carried it.
     */
    takeProof(proof: string, now: number): void;
    /**
     * The seat, if it must be saved before anything more is sent.
     */
    unsaved(): string | undefined;
    /**
     * Whether to be connected to the relay.
     */
    wantsRelay(): boolean;
}

/**
 * The player is side 0.
 */
export class Practice {
    free(): void;
    [Symbol.dispose](): void;
    battle(): BattleView;
    choose(choice: string): void;
    hint(): string | undefined;
    /**
     * A deck names its Natomon by height, and a side with no deck is lent one. `seed` is 32 random
     * bytes in hex.
     */
    constructor(seed: string, own?: string | null, bots?: string | null);
}

/**
 * `key` is 32 new random bytes.
 */
export function acceptSeat(contract: string, account: string, deck: string, id: number, key: Uint8Array | number[]): NewSeat;

/**
 * The most cards in one `claim_many` or `offer_many`, under this protocol `version`.
 */
export function batchSize(version: number): number;

/**
 * What the bot would choose for `side`. `random` is 32 bytes.
 */
export function botChoice(position: Position, side: Side, random: Uint8Array | number[]): string;

/**
 * How many seconds a cancelled duel can still be accepted.
 */
export function cancelNotice(): number;

/**
 * Why the deck can't be played, or `undefined` if it is legal.
 */
export function checkDeck(draft: Draft): Fault | undefined;

/**
 * What the opener publishes in place of the deck.
 */
export function commitment(secret: Secret): string;

/**
 * A Natomon deck's fame, as a match's cap counts it. Cards that are not among `cards` count for nothing.
 */
export function deckFame(draft: Draft): number;

/**
 * A deck's odds against these rivals. Throws if the deck is illegal.
 */
export function estimate(draft: Draft, rivals: Uint8Array | number[]): Odds | undefined;

/**
 * The rivals to pass to `estimate` and `suggest`, or nothing if none could be met under `terms`.
 * It throws if a named deck is illegal.
 */
export function findRivals(opposition: Opposition, terms: Terms): Uint8Array | undefined;

/**
 * What fusing or evolving these `encoded` cards would give. Throws if they break a rule of the forge.
 */
export function forgeOutlook(cards: string[]): string;

/**
 * An amount in the contract's unit as an exact number of tokens, such as `1.5`.
 */
export function formatAmount(units: string): string;

/**
 * Reads a file's text, and refuses it unless it reveals `duel`, which has this `commitment`.
 */
export function importSecret(text: string, contract: string, duel: number, commitment: string): Secret;

/**
 * Whether a transaction that has waited for so many blocks and seconds should be replaced.
 */
export function isStuck(blocks: number, seconds: number): boolean;

/**
 * Whether guests may play on the chain with this genesis hash.
 */
export function isTestChain(genesis_hash: string): boolean;

/**
 * The level of an `encoded` monster once it has won a challenge.
 */
export function levelAfterWin(card: string): number | undefined;

/**
 * The risk of offering a card of `set` under this protocol `version`, if there is one.
 */
export function listingWarning(version: number, set: string): string | undefined;

/**
 * `salt` is 32 new random bytes.
 */
export function newSecret(contract: string, opener: string, set: Set, deck: string, salt: Uint8Array | number[]): Secret;

/**
 * `key` and `salt` are 32 new random bytes each. The caller must have checked the deck.
 */
export function openSeat(contract: string, account: string, deck: string, offer: MatchOffer, key: Uint8Array | number[], salt: Uint8Array | number[]): NewSeat;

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
 * Checks an account's name, and trims its spaces. An empty name means none.
 */
export function parseName(text: string): string;

/**
 * Like `parseAddress`, for an address that will receive something: mixed case must pass its checksum.
 */
export function parseRecipient(text: string): string;

/**
 * Reads a secret that the browser has stored.
 */
export function parseSecret(text: string): Secret;

/**
 * What is left for prizes once the pot has paid a draw's fee. Throws if no draw should be requested.
 */
export function potAfterDraw(entrants: number, pot: string, fee: string): string;

/**
 * Reads `MONSTER+ITEM:TACTIC,MONSTER`. It does not check that the deck is legal.
 */
export function readDeck(text: string): Places;

export function seatFacts(seat: string): SeatFacts;

/**
 * The deck that does best against these rivals, or nothing if no card can fight.
 */
export function suggest(cards: Cards, rivals: Uint8Array | number[], terms: Terms): string | undefined;

/**
 * What to tell the player before a step.
 */
export function warnings(plan: Plan): Warnings;

export function windows(): Windows;

/**
 * The inverse of `readDeck`.
 */
export function writeDeck(places: Places): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_matchclient_free: (a: number, b: number) => void;
    readonly __wbg_practice_free: (a: number, b: number) => void;
    readonly acceptSeat: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly batchSize: (a: number) => number;
    readonly botChoice: (a: any, b: number, c: number, d: number) => [number, number, number, number];
    readonly cancelNotice: () => number;
    readonly checkDeck: (a: any) => [number, number, number];
    readonly commitment: (a: any) => [number, number, number, number];
    readonly deckFame: (a: any) => [number, number, number];
    readonly estimate: (a: any, b: number, c: number) => [number, number, number];
    readonly findRivals: (a: any, b: any) => [number, number, number, number];
    readonly forgeOutlook: (a: number, b: number) => [number, number, number, number];
    readonly formatAmount: (a: number, b: number) => [number, number, number, number];
    readonly importSecret: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly isStuck: (a: number, b: number) => number;
    readonly isTestChain: (a: number, b: number) => number;
    readonly levelAfterWin: (a: number, b: number) => [number, number, number];
    readonly listingWarning: (a: number, b: number, c: number) => [number, number, number, number];
    readonly matchclient_battle: (a: number) => [number, number, number];
    readonly matchclient_choose: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly matchclient_hear: (a: number, b: number, c: number, d: number) => void;
    readonly matchclient_length: (a: number) => number;
    readonly matchclient_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly matchclient_outgoing: (a: number) => [number, number, number, number];
    readonly matchclient_plan: (a: number, b: number) => [number, number, number];
    readonly matchclient_resign: (a: number, b: number) => void;
    readonly matchclient_saved: (a: number, b: number, c: number) => [number, number];
    readonly matchclient_see: (a: number, b: number, c: number, d: number) => [number, number];
    readonly matchclient_setConnected: (a: number, b: number) => void;
    readonly matchclient_takeProof: (a: number, b: number, c: number, d: number) => [number, number];
    readonly matchclient_unsaved: (a: number) => [number, number, number, number];
    readonly matchclient_wantsRelay: (a: number) => number;
    readonly newSecret: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => [number, number, number];
    readonly openSeat: (a: number, b: number, c: number, d: number, e: number, f: number, g: any, h: number, i: number, j: number, k: number) => [number, number, number];
    readonly parseAddress: (a: number, b: number) => [number, number, number, number];
    readonly parseAgainst: (a: number, b: number) => [number, number, number];
    readonly parseAmount: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly parseName: (a: number, b: number) => [number, number, number, number];
    readonly parseRecipient: (a: number, b: number) => [number, number, number, number];
    readonly parseSecret: (a: number, b: number) => [number, number, number];
    readonly potAfterDraw: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly practice_battle: (a: number) => [number, number, number];
    readonly practice_choose: (a: number, b: number, c: number) => [number, number];
    readonly practice_hint: (a: number) => [number, number];
    readonly practice_new: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly readDeck: (a: number, b: number) => [number, number, number];
    readonly seatFacts: (a: number, b: number) => [number, number, number];
    readonly suggest: (a: any, b: number, c: number, d: any) => [number, number, number, number];
    readonly warnings: (a: any) => [number, number, number];
    readonly windows: () => [number, number, number];
    readonly writeDeck: (a: any) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
