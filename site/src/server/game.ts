// What is read once about the game: its chain, its contract and its prices.

import { type Ability, hasAbility } from "#play";
import { signal } from "@preact/signals";
import type { Schemas } from "./types";

type Full<T, Keys extends keyof T> = T & { [Key in Keys]: NonNullable<T[Key]> };
type Deployment = Full<Schemas["Deployment"], "costs" | "settings" | "version">;

/** Set once the server has answered and the rules have loaded. */
export const knownConfig = signal<Schemas["Config"] | null>(null);
/** Set once the index has answered too. */
export const knownDeployment = signal<Deployment | null>(null);

function started<T>(known: T | null): T {
  if (!known) throw new Error("The game has not started yet. Try again in a moment.");
  return known;
}

export const config = (): Schemas["Config"] => started(knownConfig.value);
export const deployment = (): Deployment => started(knownDeployment.value);
/** Pages offer only what the game's contract can do. */
export const can = (ability: Ability): boolean => hasAbility(config().version, ability);
/** Names this game in the browser's storage, which may hold other games too. */
export const gameKey = (): string => `${config().genesis_hash}.${config().contract}`;

/** The server says what an account lacks, and this adds where to get it. */
export function advised({ code, message }: Schemas["Failure"]): Schemas["Failure"] {
  if (code !== "insufficient_funds") return { code, message };
  const { has_faucet, public_faucet } = config();
  const faucet = has_faucet
    ? "this site's faucet, under My cards"
    : public_faucet && `the faucet at ${public_faucet}`;
  return { code, message: `${message} Get test tokens from ${faucet ?? "a friend who has some"}.` };
}
