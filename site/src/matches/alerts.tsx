// Telling a player who is not looking at a match that it needs them.

import { computed, effect, signal } from "@preact/signals";
import { me, select, walletName } from "../accounts";
import icon from "../app/favicon.svg";
import { attempt, isHidden, navigate } from "../lib";
import { type Content, button, link, notice } from "../ui";
import type { MatchState } from "./runner";
import { isShown, posts } from "./serving";

const permission = signal(window.Notification?.permission);
const served = computed(() =>
  posts.value.flatMap(({ facts, state }) => (state && state.plan.side !== null ? { ...facts, state } : [])),
);
const needs = computed(() => (isHidden.value ? served.value.map((it) => it.state).filter(need) : []));

export const alertTitle = computed(() => (needs.value[0] ? need(needs.value[0]) : null));

/** What only the player can do, in a few words. */
function need({ plan, errand }: MatchState): string | null {
  if (errand?.prompting) return "Sign in your wallet";
  if (errand?.problem) return "Your match needs you";
  if (plan.phase === "choosing")
    return plan.clock?.against === plan.side ? "You have been hurried" : "Your move";
  return plan.offer?.type === "close_match" && plan.clock?.against !== null ? "Close your match" : null;
}

export function startAlerts(): void {
  const raised = new Map<string, Notification | null>();
  const newsOf = (it: MatchState) => [it.match.id, it.plan.side, it.battle?.step, need(it)].join();
  effect(() => {
    const due = new Map(needs.value.map((state) => [newsOf(state), state]));
    for (const [news, notification] of raised)
      if (!due.has(news) && raised.delete(news)) notification?.close();
    // Phones have no notifications for a page without a service worker. The title still says it.
    for (const [news, state] of due)
      if (!raised.has(news)) raised.set(news, attempt(() => notify(state)).value);
  });
}

function notify(state: MatchState): Notification | null {
  if (Notification.permission !== "granted") return null;
  const { id } = state.match;
  const options = { body: state.plan.message, tag: `match-${id}`, icon };
  const notification = new Notification(`${need(state)} · Match #${id}`, options);
  notification.onclick = () => (focus(), show(id));
  return notification;
}

const show = (id: number) => isShown(id) || navigate(`/matches/${id}`);

/** Browsers let a site ask only when the player does something. */
export function NotifyButton(): Content {
  const ask = async () => (permission.value = await Notification.requestPermission());
  const title = "When this tab is hidden and needed";
  return permission.value === "default" && button("Notify me", ask, "small", { title });
}

/** A line on every other page for each match that is under way. */
export function MatchReminders(): Content {
  return served.value.map(({ account, state }) => {
    const { match, plan, errand } = state;
    const other = account !== me.value?.address && walletName(account);
    if (plan.phase === "open" || plan.phase === "over" || (isShown(match.id) && !(other && need(state))))
      return null;
    const isUrgent = errand?.problem || (plan.phase === "choosing" && plan.clock);
    const action = other
      ? button(`Switch to ${other}`, () => (select(account), show(match.id)), "small")
      : link(`/matches/${match.id}`, `Go to match #${match.id}`, "button small");
    const text = [plan.notice, plan.message, errand?.problem].filter(Boolean).join(" ");
    return notice(`Match #${match.id}${other ? ` (${other})` : ""}: ${text}`, isUrgent ? "bad" : "", action);
  });
}
