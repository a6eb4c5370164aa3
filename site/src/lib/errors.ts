// Failures, and how they are worded for a player.

/** A failure with a stable `code`. `status` is that of the HTTP answer, or 0 if there was none. */
export class PlayError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof PlayError && codes.includes(error.code);
}

/** Whether the server understood a request and turned it down, which waiting is unlikely to cure. */
export function isRefusal(error: unknown): boolean {
  const status = error instanceof PlayError ? error.status : 0;
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** Whether the player backed out, which needs no message. */
export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** The rules and the API mark words with backticks, as a terminal does. A page uses quotes. */
export function sentence(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/`([^`]*)`/g, "“$1”");
}

/** What `work` gives, or else why it failed: for judging input while it is typed. */
export function attempt<T>(work: () => T): { value: T; problem: null } | { value: null; problem: string } {
  try {
    return { value: work(), problem: null };
  } catch (error) {
    return { value: null, problem: sentence(error) };
  }
}
