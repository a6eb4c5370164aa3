// What stands in for content, and messages that come and go.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { isCancellation, sentence } from "../lib";
import type { Query } from "../server";
import type { Children, Content } from "./layout";

const TOAST_MS = 4000;
/** The only address that becomes a link, since an error may quote anyone. */
const FAUCET = "https://faucet.polkadot.io";

const toast = signal<{ text: string; tone: string } | null>(null);

export function Notice({
  tone = "",
  action,
  children,
}: Children & { tone?: string; action?: Content }): VNode {
  return (
    <p class={`notice ${tone}`}>
      <span>{children}</span>
      {action}
    </p>
  );
}

export const notice = (text: Content, tone?: string): VNode => <Notice tone={tone}>{text}</Notice>;

/** Stands in for something that has been sent and has not arrived. */
export function onItsWay(...text: Content[]): VNode {
  return (
    <p class="notice beacon">
      <span class="spinner" />
      <span>{text}</span>
    </p>
  );
}

/** `actions` are what the visitor can do about it. */
export function empty(text: string, actions?: Content): VNode {
  return (
    <div class="state empty">
      <p>{text}</p>
      {actions}
    </div>
  );
}

/** Shows that a query is loading, or why it has failed. It keeps trying unless the server refused. */
export function Pending({
  of,
}: {
  of: Pick<Query<unknown>, "failureReason"> & { refetch: () => unknown };
}): VNode {
  return of.failureReason ? (
    <div class="state failed" role="alert">
      <p>{sentence(of.failureReason)}</p>
      <button type="button" onClick={() => of.refetch()}>
        Try again
      </button>
    </div>
  ) : (
    <div class="state loading">
      <span class="spinner" />
      Loading…
    </div>
  );
}

/** Draws a query's answer once there is one. */
export function loaded<T>(query: Query<T>, draw: (answer: T) => Content): VNode {
  const isOutdated = query.isPlaceholderData && query.failureReason;
  return query.data === undefined || isOutdated ? <Pending of={query} /> : <>{draw(query.data)}</>;
}

export function Problem({ text, children }: Children & { text: string }): VNode {
  const faucet = () => (
    <a href={FAUCET} target="_blank" rel="noopener">
      {FAUCET}
    </a>
  );
  return (
    <p class="notice bad" role="alert">
      <span class="explanation">
        {text.split(FAUCET).map((part, index) => [index > 0 && faucet(), part])}
      </span>
      {children}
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

export function dismissButton(label: string, onClick: () => void): VNode {
  return (
    <button type="button" class="small" aria-label={label} onClick={onClick}>
      ✕
    </button>
  );
}

export function Toasts(): VNode {
  const { text, tone } = toast.value ?? {};
  const complaint = text && <Problem text={text}>{dismissButton("Dismiss", dropComplaint)}</Problem>;
  return (
    <div id="toasts" role="status">
      {tone === "bad" ? complaint : text && notice(text, tone)}
    </div>
  );
}
