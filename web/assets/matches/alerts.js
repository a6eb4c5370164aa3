// Telling a player who is not looking at a match that it needs them.

import { h, redrawn } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { button } from "../parts/forms.js";
import { walletName } from "../parts/players.js";
import { link } from "../parts/widgets.js";
import { current, select } from "../wallet.js";
import { allPosts, isShown, onPostsChange } from "./serving.js";

/** @import { MatchState } from "./runner.js" */

const TITLE_MARK = /^● [^·]*· /;

/** @type {Map<string, {news: string, notification: Notification | null}>} By the address of the key. */
const raised = new Map();

export function startAlerts() {
  onPostsChange(alertIfHidden);
  document.addEventListener("visibilitychange", alertIfHidden);
}

/** A line on every other page for each match that is under way. */
export function matchReminders() {
  const region = redrawn(h("div"), (/** @type {ReturnType<typeof reminders>} */ lines) =>
    lines.map(reminder),
  );
  onPostsChange(() => region.show(reminders()));
  return region;
}

/** Browsers let a site ask only when the player does something. */
export function notifyButton() {
  if (!("Notification" in window) || Notification.permission !== "default") return null;
  const ask = async () => {
    await Notification.requestPermission();
    control.hidden = Notification.permission !== "default";
  };
  const control = button("Notify me", ask, { class: "small", title: "When this tab is hidden and needed" });
  return control;
}

function served() {
  return allPosts().flatMap(({ facts, runner }) => {
    const state = runner?.state();
    return state && state.plan.side !== null ? { ...facts, state } : [];
  });
}

/**
 * What only the player can do, in a few words.
 * @param {MatchState} state
 */
function need({ plan, errand }) {
  if (errand?.prompting) return "Sign in your wallet";
  if (errand?.problem) return "Your match needs you";
  if (plan.phase === "choosing")
    return plan.clock?.against === plan.side ? "You have been hurried" : "Your move";
  if (plan.offer?.type === "close_match" && plan.clock?.against !== null) return "Close your match";
  return null;
}

function alertIfHidden() {
  const needs = (document.hidden ? served() : []).flatMap(({ key, state }) => {
    const text = need(state);
    return text ? { key, text, state, news: `${text} ${state.battle?.step}` } : [];
  });
  const title = document.title.replace(TITLE_MARK, "");
  const marked = needs.length > 0 ? `● ${needs[0].text} · ${title}` : title;
  if (document.title !== marked) document.title = marked;

  for (const [key, { news, notification }] of raised) {
    if (needs.some((it) => it.key === key && it.news === news)) continue;
    notification?.close();
    raised.delete(key);
  }
  for (const { key, text, state, news } of needs) {
    if (!raised.has(key)) raised.set(key, { news, notification: notify(text, state) });
  }
}

/**
 * @param {string} text
 * @param {MatchState} state
 */
function notify(text, { match: { id }, plan }) {
  try {
    if (Notification.permission !== "granted") return null;
    const options = { body: plan.message, tag: `match-${id}`, icon: "/assets/favicon.svg" };
    const notification = new Notification(`${text} · Match #${id}`, options);
    notification.onclick = () => {
      window.focus();
      if (!isShown(id)) navigate(`/matches/${id}`);
    };
    return notification;
  } catch {
    // Phones have none for a page without a service worker. The title still says it.
    return null;
  }
}

function reminders() {
  const me = current()?.address;
  return served()
    .filter(({ state: { plan } }) => plan.phase !== "open" && plan.phase !== "over")
    .filter(({ account, state }) => !isShown(state.match.id) || (account !== me && need(state)))
    .map(({ account, state: { match, plan, errand } }) => ({
      id: match.id,
      other: account === me ? null : account,
      text: [plan.notice, plan.message, errand?.problem].filter(Boolean).join(" "),
      isUrgent: Boolean(errand?.problem) || (plan.phase === "choosing" && plan.clock !== null),
    }));
}

/** @param {ReturnType<typeof reminders>[number]} line */
function reminder({ id, other, text, isUrgent }) {
  const swap = (/** @type {string} */ account) => () => {
    select(account);
    if (location.pathname !== `/matches/${id}`) navigate(`/matches/${id}`);
  };
  return h(
    "p",
    isUrgent ? "notice bad" : "notice",
    h("span", "", `Match #${id}${other ? ` (${walletName(other)})` : ""}: ${text}`),
    other
      ? button(`Switch to ${walletName(other)}`, swap(other), { class: "small" })
      : link(`/matches/${id}`, `Go to match #${id}`, "button small"),
  );
}
