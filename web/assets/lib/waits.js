// Waiting for a while, and giving up on a wait.

/** @type {Worker | undefined} */
let timer;

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * A sleep that a hidden tab does not draw out. A browser may run such a tab's timers only once a
 * minute, but it leaves a worker's alone.
 * @param {number} ms
 */
export async function steadySleep(ms) {
  if (!document.hidden) return sleep(ms);
  timer ??= new Worker(new URL("timer-worker.js", import.meta.url));
  timer.onerror = () => (timer = undefined);
  const { port1, port2 } = new MessageChannel();
  timer.postMessage(ms, [port2]);
  await Promise.race([sleep(ms), new Promise((resolve) => (port1.onmessage = resolve))]);
  port1.close();
}

/**
 * Fails as soon as `signal` aborts, for work that can't be stopped, such as a wallet's prompt.
 * @template Result
 * @param {AbortSignal} signal
 * @param {Promise<Result>} work
 * @returns {Promise<Result>}
 */
export function unlessAborted(signal, work) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    const giveUp = () => reject(signal.reason);
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
