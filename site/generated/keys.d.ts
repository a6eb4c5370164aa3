/* tslint:disable */
/* eslint-disable */

/**
 * The key that wallets and the command line make from the same words.
 */
export class Key {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Reads the words as people type them.
     */
    constructor(words: string);
    /**
     * The key's words, in lower case and one space apart.
     */
    phrase(): string;
    /**
     * Signs the server's `payload` if it does what the player's `order` says. Both are JSON.
     *
     * Returns what a wallet would: the key's type, then the signature, in hex.
     */
    sign(order: string, payload: string, custom_extensions: number): string;
    ss58(): string;
}

/**
 * Twelve new words. `entropy` is 16 new random bytes.
 */
export function newPhrase(entropy: Uint8Array | number[]): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_key_free: (a: number, b: number) => void;
    readonly key_new: (a: number, b: number) => [number, number, number];
    readonly key_phrase: (a: number) => [number, number];
    readonly key_sign: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly key_ss58: (a: number) => [number, number];
    readonly newPhrase: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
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
