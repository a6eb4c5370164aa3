// Waiting for a while, and giving up on a wait.

import { effect, signal } from "@preact/signals";

export const isHidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => (isHidden.value = document.hidden));

let timer: Worker | undefined;

/** How many milliseconds to wait before trying again, after so many earlier failures in a row. */
export const retryPause = (failures: number): number => Math.min(500 * 2 ** failures, 4000);

/** A browser may run a hidden tab's timers only once a minute, but it leaves a worker's alone. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    if (!document.hidden) return;
    timer ??= new Worker(WORKERS.timer);
    timer.onerror = () => (timer = undefined);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    timer.postMessage(ms, [port2]);
  });
}

/** Fails as soon as `signal` aborts, for work that can't be stopped, such as a wallet's prompt. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal.reason);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/** Returns once `holds` is true of the signals that it reads, or after `patienceMs`. */
export async function until(holds: () => unknown, patienceMs?: number): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (holds() && resolve()));
    if (patienceMs !== undefined) void sleep(patienceMs).then(resolve);
  });
  stop();
}
