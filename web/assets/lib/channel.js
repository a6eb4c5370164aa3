// Telling whoever listens that something has changed.

/** A listener that throws does not stop the others, and does not fail the code that made the change. */
export function channel() {
  const target = new EventTarget();
  return {
    notify: () => void target.dispatchEvent(new Event("change")),
    /**
     * @param {() => void} listener
     * @param {AbortSignal} [signal] Ends the listening.
     */
    listen: (listener, signal) => target.addEventListener("change", () => listener(), { signal }),
  };
}
