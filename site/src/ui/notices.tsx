// What stands in for content, and messages that come and go.

import { signal } from "@preact/signals";
import { isCancellation, sentence } from "../lib";
import type { Query } from "../server";
import { button, signButton } from "./controls";
import { type Content, NEW_TAB, link } from "./text";

type Attempt = { failureReason: Error | null; refetch: () => unknown };

const TOAST_MS = 4000;
/** The only address that becomes a link, since an error may quote anyone. */
const FAUCET = "https://faucet.polkadot.io";

const spinner = () => <span class="spinner" />;
const toast = signal<{ text: string; tone: string } | null>(null);

/** `action` is what the reader can do about it. */
export function notice(text: Content, tone = "", action?: Content): Content {
  return <p class={`notice ${tone}`}>{[<span>{text}</span>, action]}</p>;
}

/** Stands in for something that has been sent and has not arrived. */
export function onItsWay(...text: Content[]): Content {
  return <p class="notice beacon">{[spinner(), <span>{text}</span>]}</p>;
}

/** `actions` are what the visitor can do about it. */
export function empty(text: string, actions?: Content): Content {
  return <div class="state empty">{[<p>{text}</p>, actions]}</div>;
}

export function loading(text = "Loading…"): Content {
  return <div class="state loading">{[spinner(), text]}</div>;
}

/** Shows that a query is loading, or why it has failed. It keeps trying unless the server refused. */
export function pending({ failureReason, refetch }: Attempt): Content {
  if (!failureReason) return loading();
  return (
    <div class="state failed" role="alert">
      <p>{sentence(failureReason)}</p>
      {button("Try again", () => void refetch())}
    </div>
  );
}

/** Draws a query's answer once there is one. */
export function loaded<T>(query: Query<T>, draw: (answer: T) => Content): Content {
  const isOutdated = query.isPlaceholderData && query.failureReason;
  return query.data === undefined || isOutdated ? pending(query) : draw(query.data);
}

export function problem(text: string, action?: Content): Content {
  const parts = text
    .split(FAUCET)
    .map((part, index) => [index > 0 && link(FAUCET, FAUCET, "", NEW_TAB), part]);
  return (
    <p class="notice bad" role="alert">
      <span class="explanation">{parts}</span>
      {action}
    </p>
  );
}

export function announce(text: string, tone = "good"): void {
  const shown = (toast.value = { text, tone });
  setTimeout(() => toast.value === shown && (toast.value = null), TOAST_MS);
}

/** The complaint stays until it is dismissed, or the player does something else or leaves the page. */
export function complain(error: unknown): void {
  if (!isCancellation(error)) toast.value = { text: sentence(error), tone: "bad" };
}

export function dropComplaint(): void {
  if (toast.peek()?.tone === "bad") toast.value = null;
}

export function Toasts(): Content {
  const { text, tone } = toast.value ?? {};
  const shown =
    text && (tone === "bad" ? problem(text, signButton("✕", "Dismiss", dropComplaint)) : notice(text, tone));
  return (
    <div id="toasts" role="status">
      {shown}
    </div>
  );
}
