// Which contract this run plays on. `cargo xtask test --protocol 1` names the frozen one.

export const protocol = process.env.CHIMERA_CONTRACT ? 1 : 2;

/** Options for a test of what protocol 2 added. */
export const ONLY_V2 = { skip: protocol === 1 && "it needs protocol 2" };

/** Options for a test of how a protocol 1 game is handled. */
export const ONLY_V1 = { skip: protocol !== 1 && "it runs with --protocol 1" };
