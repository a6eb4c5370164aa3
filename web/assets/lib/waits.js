// Waiting for a while, and giving up on a wait.

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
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
    signal.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}
