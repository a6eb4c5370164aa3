// JSON in `localStorage`, and drafts in `sessionStorage`. A browser may refuse to read or write either.

import { type Signal, signal } from "@preact/signals";
import { attempt } from "./errors";

const DRAFT_PREFIX = "chimera.draft.";
const drafts = new Map<string, Signal<string | null>>();

export function recall<T>(key: string): T | null {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null") as T).value;
}

/** Returns whether the value can now be read back. */
export function remember(key: string, value: unknown): boolean {
  const text = JSON.stringify(value);
  attempt(() => localStorage.setItem(key, text));
  return attempt(() => localStorage.getItem(key)).value === text;
}

export function forget(key: string): void {
  attempt(() => localStorage.removeItem(key));
}

export function keysUnder(prefix: string): string[] {
  return (attempt(() => Object.keys(localStorage)).value ?? []).filter((key) => key.startsWith(prefix));
}

/** Hears when another tab changes a key that starts with `prefix`. */
export function onStored(prefix: string, listener: () => void): void {
  addEventListener("storage", ({ key }) => (key ?? prefix).startsWith(prefix) && listener());
}

/** The props that tie a control to its state. */
export type Bound<T extends string = string> = { value: T; onChange: (value: T) => void };

/**
 * What the player has typed or picked. A draft outlasts a reload and a change of page or account, but
 * belongs to one tab. Every form that leads to a payment keeps all of its fields in drafts.
 */
export function draft<T extends string = string>(name: string, initial: NoInfer<T>): Bound<T> {
  const key = DRAFT_PREFIX + name;
  const typed = drafts.get(key) ?? signal(attempt(() => sessionStorage.getItem(key)).value);
  drafts.set(key, typed);
  function onChange(value: T): void {
    typed.value = value;
    attempt(() => sessionStorage.setItem(key, value));
  }
  return { value: (typed.value as T | null) ?? initial, onChange };
}
