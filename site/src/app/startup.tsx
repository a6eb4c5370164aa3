// Starting the game, and what pages show in its place until it has started.

import { type Signal, computed, signal } from "@preact/signals";
import { restore } from "../accounts";
import { hasCode, loadLogic, retryPause, until } from "../lib";
import { startAlerts } from "../matches/alerts";
import { startServing } from "../matches/serving";
import { startRevealing } from "../older/reveals";
import { startOutbox } from "../outbox";
import { can, get, keepListening, knownConfig, knownDeployment } from "../server";
import { type Content, empty, link, pending } from "../ui";

type Gate = { children: () => Content };

/** Why each step of the start is failing, while it is. */
const failure = () => signal<Error | null>(null);
const failures = { rules: failure(), config: failure(), index: failure() };
const retriesAsked = signal(0);
const hasRules = signal(false);

/** Whether the rules, the outbox and the wallet are at work. The index may still be down. */
export const canSign = signal(false);
export const hasStarted = computed(() => canSign.value && knownDeployment.value !== null);
/** Under `cargo xtask dev`, the site is up long before the chain. */
export const isBuilding = computed(() => hasCode(failures.config.value, "starting"));

export async function startGame(): Promise<void> {
  const rules = insist(failures.rules, loadLogic).then(() => (hasRules.value = true));
  const config = await insist(failures.config, () => get("/play/config"));
  void keepListening();
  void insist(failures.index, readDeployment);
  await rules;
  knownConfig.value = config;
  startOutbox();
  await restore();
  canSign.value = true;
  // Reveals and matches have deadlines, so they wait only for the wallet, and not for the index.
  if (can("revealing_decks")) startRevealing();
  if (!can("matches")) return;
  startAlerts();
  await startServing();
}

/** Prices never change, so they are read once, before the first page. */
async function readDeployment(): Promise<void> {
  const { costs, settings, version, ...rest } = await get("/v1/deployment");
  if (!costs || !settings || !version)
    throw new Error("The server has not indexed the game's first block yet.");
  knownDeployment.value = { ...rest, costs, settings, version };
}

/** Tries `load` until it works. */
async function insist<T>(failure: Signal<Error | null>, load: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      const loaded = await load();
      failure.value = null;
      return loaded;
    } catch (error) {
      failure.value = error as Error;
      const asked = retriesAsked.value;
      await until(() => retriesAsked.value > asked, retryPause(tries));
    }
  }
}

function waitingOn(...steps: Signal<Error | null>[]): Content {
  const failureReason = steps.find(({ value }) => value)?.value ?? null;
  return pending({ failureReason, refetch: () => retriesAsked.value++ });
}

export const WithRules = ({ children }: Gate): Content =>
  hasRules.value ? children() : waitingOn(failures.rules);

/** With `indexOptional`, the content shows as soon as the index is known to be down. */
export function OnceStarted({ children, indexOptional }: Gate & { indexOptional?: boolean }): Content {
  if (hasStarted.value || (indexOptional && canSign.value && failures.index.value)) return children();
  if (!isBuilding.value) return waitingOn(...Object.values(failures));
  return empty(
    "Cards, duels and matches wait for the chain.",
    link("/practice", "Practise meanwhile", "button"),
  );
}
