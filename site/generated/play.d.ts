/* tslint:disable */
/* eslint-disable */

export type Phase = "open" | "revealing" | "choosing" | "waiting" | "unrecorded" | "overdue" | "recording" | "over";
export interface Clock { against: Side | null; seconds: number; blocks: number }



import type { components } from "./api.js";
type Set = components["schemas"]["CardSet"];
type Tier = components["schemas"]["Tier"];
type Tactic = components["schemas"]["Tactic"];
type Estimate = components["schemas"]["Estimate"];
type Action = components["schemas"]["Action"];
type Side = components["schemas"]["Side"];
type Address = string;
type CardId = number;
type DuelId = number;



type Gist = Action;
type Entry = { action: Action; stage: Stage };
type Reply = components["schemas"]["Followed" | "QueuedRequest"];
type Traffic = Record<"is_signing" | "has_own" | "has_any", boolean>;
type Question = "transaction" | "opening" | "request" | "index";
type Progress = "signed" | "sent" | "included" | "final" | "settled" | "done" | "failed" | "dropped" | "unknown";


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
 * A fight's rules for decks. A match's set is `natomon`.
 */
export interface Terms {
    set: Set;
    tier_cap?: Tier | null;
    might_cap?: number | null;
    /**
     * How many Elementals the other side has brought.
     */
    squad?: number | null;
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
 * A transaction that the player may choose to send.
 */
export type OfferedAction = Action;

/**
 * An item of `/v1/ladder` has this shape.
 */
export interface HeldSeat {
    id: number;
    account: Address;
    lineup: HeldSlot[];
}

/**
 * Save `seat` before `action` is signed.
 */
export interface NewSeat {
    seat: string;
    action: Action;
}

/**
 * The abilities that pages ask about.
 */
export type Ability = "cancelling_duels" | "claiming_prizes" | "ladders" | "listing_gabimon" | "matches" | "names" | "new_contests" | "revealing_decks" | "token_uris" | "voiding" | "withdrawing_to_others";

/**
 * The field that is read from a card. Any card from the API has this shape.
 */
export interface Held {
    encoded: string;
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
export type Against = { type: "random" } | { type: "recent"; duels: number } | { type: "ladder" } | { type: "deck"; deck: string; cards: CardId[] } | { type: "account"; address: Address };

/**
 * What a match costs, in the contract's unit.
 */
export interface MatchPrices {
    bond: string;
    opening: string;
    accepting: string;
}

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
     * Null for an opener until the opening is final.
     */
    id: number | null;
    deck: string;
    /**
     * Only an opener in an older game has one.
     */
    commitment: string | null;
}

/**
 * What an opener decides, besides the deck. Times are in seconds.
 */
export interface MatchOffer {
    stake: string;
    opponent?: string | null;
    /**
     * Null for no cap.
     */
    might_cap: number | null;
    window: number;
    lifetime: number;
}

/**
 * What follows from a stored entry.
 */
export interface EntryFacts {
    /**
     * Null once the entry is over.
     */
    question: Question | null;
    awaits_block: boolean;
    has_lost_race: boolean;
    about: ActionFacts;
}

/**
 * What the page has fetched for an `Against`, or the deck of the offer that it shows.
 */
export type Opposition = { type: "random" } | { type: "recent"; duels: Fought[]; player: Address } | { type: "deck"; deck: string; cards: Held[] } | { type: "account"; cards: Held[] } | { type: "offer"; lineup: HeldSlot[] } | { type: "ladder"; seats: HeldSeat[]; player: Address };

/**
 * What to show and do now.
 */
export type MatchPlan = { phase: Phase; message: string; notice: string | null; side: Side | null; clock: Clock | null; chosen: [boolean, boolean]; connected: [boolean, boolean] | null; spectators: number; silent_seconds: number; duty: Action | null; offer: Action | null };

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
}

export interface ActionFacts {
    cards: number[];
    match: number | null;
    is_match_step: boolean;
    needs_queue: boolean;
    is_repeatable: boolean;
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

export type AnyAction = Gist;

export type Cards = Held[];

export type Odds = Estimate;

export type PoolTraffic = Traffic;

export type ServerReply = Reply;

export type Stage = Progress;

export type StoredEntry = Entry;


/**
 * When to sign a match's duty. Every time is `performance.now()`.
 */
export class Errand {
    free(): void;
    [Symbol.dispose](): void;
    failed(has_asked_player: boolean, now: number): void;
    isBusy(): boolean;
    isHeld(): boolean;
    looked(began: number): void;
    constructor();
    /**
     * With an answer, sign the duty now. One above 0 is the tip with which it replaces another.
     */
    next(has_duty: boolean, traffic: PoolTraffic, block: number, now: number): number | undefined;
    release(now: number): void;
    wantsLook(now: number): boolean;
}

/**
 * One player's or spectator's part in one match. `now` is `performance.now()`.
 */
export class MatchClient {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Says that the player is there, as a click or a key shows.
     */
    attended(now: number): void;
    /**
     * `undefined` until the best block has both decks.
     */
    battle(): BattleView | undefined;
    /**
     * Takes one of the battle's `options`, for its `step`.
     */
    choose(step: number, choice: string, now: number): void;
    /**
     * Whether running out of time would be a forfeit, and not a refund.
     */
    hasBegun(): boolean;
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
    constructor(contract: string, id: number, seat: string | null | undefined, entropy: Uint8Array | number[], signs_unprompted?: boolean | null);
    /**
     * What to offer an account whose seat, if it has one, is not here.
     */
    offerWithoutSeat(account: string): OfferedAction | undefined;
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
     * Takes the `sighting` of `/play/matches/{id}`. Returns false once it is final that the seat has
     * no part in this match.
     */
    see(sighting: string, now: number): boolean;
    /**
     * Says that the WebSocket has opened or closed.
     */
    setConnected(is_connected: boolean): void;
    /**
     * Takes the `proof` of `/v1/matches/{id}`, for when the node has pruned the block that carried it.
     */
    takeProof(proof: string, now: number): void;
    /**
     * Call this every second, so that the bot chooses for a player whose time runs short.
     */
    tick(now: number): void;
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
 * `offer` is the hash of the match that the player was shown. `key` is 32 new random bytes.
 */
export function acceptSeat(contract: string, account: string, deck: string, id: number, offer: string, key: Uint8Array | number[]): NewSeat;

export function actionFacts(action: AnyAction): ActionFacts;

/**
 * The most cards in one `claim_many` or `offer_many`, under this protocol `version`.
 */
export function batchSize(version: number): number;

/**
 * What the bot would choose for `side`. `random` is 32 bytes.
 */
export function botChoice(position: Position, side: Side, random: Uint8Array | number[]): string;

/**
 * How many seconds a cancelled duel or match can still be accepted.
 */
export function cancelNotice(): number;

/**
 * Why the deck can't be played, or `undefined` if it is legal.
 */
export function checkDeck(draft: Draft): Fault | undefined;

/**
 * Throws if offering this deck would give the stake away.
 */
export function checkStake(draft: Draft, stake: string, opponent?: string | null): void;

/**
 * The deck's might, even if that is above the cap. A Gabimon has none, nor has a deck that could
 * play in no fight.
 */
export function deckMight(draft: Draft): number | undefined;

export function entryFacts(entry: StoredEntry): EntryFacts;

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
 * Whether a game of this `protocol` has the ability.
 */
export function hasAbility(protocol: number, ability: Ability): boolean;

export function hasLostRace(action: AnyAction, code: string): boolean;

/**
 * Reads a file's text, and refuses it unless it reveals `duel`, which has this `commitment`.
 */
export function importSecret(text: string, contract: string, duel: number, commitment: string): Secret;

/**
 * Whether guests may play on the chain with this genesis hash.
 */
export function isTestChain(genesis_hash: string): boolean;

/**
 * The terms of a set's ladder, or `undefined` if the set has none.
 */
export function ladderTerms(set: string): Terms | undefined;

/**
 * The level of an `encoded` monster once it has won a challenge.
 */
export function levelAfterWin(card: string): number | undefined;

/**
 * `bond` is the deployment's, and `fee` is what its opener pays for a match to be settled.
 */
export function matchPrices(stake: string, bond: string, fee: string): MatchPrices;

/**
 * The percentage of duels that a Gabimon wins against accepters who pick their answer to it.
 * `undefined` for the other sets. Throws if the deck is illegal.
 */
export function oddsAgainstCounter(draft: Draft): number | undefined;

/**
 * `key` is 32 new random bytes.
 */
export function openSeat(contract: string, account: string, deck: string, offer: MatchOffer, key: Uint8Array | number[]): NewSeat;

/**
 * Hex or SS58, as the 20-byte address in lower-case hex.
 */
export function parseAddress(text: string): string;

/**
 * Reads `random`, `recent`, `ladder`, a deck or an address.
 */
export function parseAgainst(text: string): Against;

/**
 * A typed number of tokens, in the contract's unit. `decimals` is how many the chain itself keeps.
 */
export function parseAmount(text: string, symbol: string, decimals: number): string;

/**
 * A typed cap on might, or `undefined` for `none`.
 */
export function parseMightCap(text: string): number | undefined;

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

export function repeats(action: AnyAction, earlier: AnyAction): boolean;

/**
 * How often a transaction that no block has is sent again, in milliseconds.
 */
export function resendPeriod(): number;

export function seatFacts(seat: string): SeatFacts;

export function stageAfter(entry: StoredEntry, reply: ServerReply): Stage;

/**
 * The deck that does best against these rivals. If there is none, it throws what to do about that.
 */
export function suggest(cards: Cards, rivals: Uint8Array | number[], terms: Terms): string;

export function windows(): Windows;

/**
 * The inverse of `readDeck`.
 */
export function writeDeck(places: Places): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_errand_free: (a: number, b: number) => void;
    readonly __wbg_matchclient_free: (a: number, b: number) => void;
    readonly __wbg_practice_free: (a: number, b: number) => void;
    readonly acceptSeat: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number) => [number, number, number];
    readonly actionFacts: (a: any) => [number, number, number];
    readonly batchSize: (a: number) => number;
    readonly botChoice: (a: any, b: number, c: number, d: number) => [number, number, number, number];
    readonly cancelNotice: () => number;
    readonly checkDeck: (a: any) => [number, number, number];
    readonly checkStake: (a: any, b: number, c: number, d: number, e: number) => [number, number];
    readonly deckMight: (a: any) => [number, number, number];
    readonly entryFacts: (a: any) => [number, number, number];
    readonly errand_failed: (a: number, b: number, c: number) => void;
    readonly errand_isBusy: (a: number) => number;
    readonly errand_isHeld: (a: number) => number;
    readonly errand_looked: (a: number, b: number) => void;
    readonly errand_new: () => number;
    readonly errand_next: (a: number, b: number, c: any, d: number, e: number) => [number, number, number];
    readonly errand_release: (a: number, b: number) => void;
    readonly errand_wantsLook: (a: number, b: number) => number;
    readonly estimate: (a: any, b: number, c: number) => [number, number, number];
    readonly findRivals: (a: any, b: any) => [number, number, number, number];
    readonly forgeOutlook: (a: number, b: number) => [number, number, number, number];
    readonly formatAmount: (a: number, b: number) => [number, number, number, number];
    readonly hasAbility: (a: number, b: any) => [number, number, number];
    readonly hasLostRace: (a: any, b: number, c: number) => [number, number, number];
    readonly importSecret: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly isTestChain: (a: number, b: number) => number;
    readonly ladderTerms: (a: number, b: number) => [number, number, number];
    readonly levelAfterWin: (a: number, b: number) => [number, number, number];
    readonly matchPrices: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly matchclient_attended: (a: number, b: number) => void;
    readonly matchclient_battle: (a: number) => [number, number, number];
    readonly matchclient_choose: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly matchclient_hasBegun: (a: number) => number;
    readonly matchclient_hear: (a: number, b: number, c: number, d: number) => void;
    readonly matchclient_length: (a: number) => number;
    readonly matchclient_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly matchclient_offerWithoutSeat: (a: number, b: number, c: number) => [number, number, number];
    readonly matchclient_outgoing: (a: number) => [number, number, number, number];
    readonly matchclient_plan: (a: number, b: number) => [number, number, number];
    readonly matchclient_resign: (a: number, b: number) => void;
    readonly matchclient_saved: (a: number, b: number, c: number) => [number, number];
    readonly matchclient_see: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly matchclient_setConnected: (a: number, b: number) => void;
    readonly matchclient_takeProof: (a: number, b: number, c: number, d: number) => [number, number];
    readonly matchclient_tick: (a: number, b: number) => void;
    readonly matchclient_unsaved: (a: number) => [number, number, number, number];
    readonly matchclient_wantsRelay: (a: number) => number;
    readonly oddsAgainstCounter: (a: any) => [number, number, number];
    readonly openSeat: (a: number, b: number, c: number, d: number, e: number, f: number, g: any, h: number, i: number) => [number, number, number];
    readonly parseAddress: (a: number, b: number) => [number, number, number, number];
    readonly parseAgainst: (a: number, b: number) => [number, number, number];
    readonly parseAmount: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly parseMightCap: (a: number, b: number) => [number, number, number];
    readonly parseName: (a: number, b: number) => [number, number, number, number];
    readonly parseRecipient: (a: number, b: number) => [number, number, number, number];
    readonly parseSecret: (a: number, b: number) => [number, number, number];
    readonly potAfterDraw: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly practice_battle: (a: number) => [number, number, number];
    readonly practice_choose: (a: number, b: number, c: number) => [number, number];
    readonly practice_hint: (a: number) => [number, number];
    readonly practice_new: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly readDeck: (a: number, b: number) => [number, number, number];
    readonly repeats: (a: any, b: any) => [number, number, number];
    readonly resendPeriod: () => number;
    readonly seatFacts: (a: number, b: number) => [number, number, number];
    readonly stageAfter: (a: any, b: any) => [number, number, number];
    readonly suggest: (a: any, b: number, c: number, d: any) => [number, number, number, number];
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
