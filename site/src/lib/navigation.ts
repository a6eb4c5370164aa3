// What a view remembers. Choices that a link should share are in the URL, and the rest are in its step
// of the history, so that Back and a reload return to the same view and a new visit starts afresh.

import { signal } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { useLayoutEffect } from "preact/hooks";

type Step = Record<string, unknown>;
type Place = { top: number; link?: string | null };

/** How long a page's lists get to load, before the place that was left is given up. */
const PATIENCE_MS = 10_000;

const step = signal<Step>(history.state ?? {});
/** A link to the same path starts a new view too, which a change of filters does not. */
const linksFollowed = signal(0);
let hasArrived = false;
let route: (url: string, replace?: boolean) => void;

export const useSearch = (): URLSearchParams => new URL(useLocation().url, location.origin).searchParams;

/** `kept` is what the new step remembers. */
export function navigate(url: string, { replace = false, kept = {} as Step } = {}): void {
  if (!replace) notePlace();
  route(url, replace);
  history.replaceState((step.value = kept), "");
}

/** Changes the URL's query in place. An empty value takes its parameter away. */
export function setSearch(changes: Record<string, string>): void {
  navigate(withSearch(changes), { replace: true, kept: history.state ?? {} });
}

export function withSearch(changes: Record<string, string>): string {
  const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  const query = new URLSearchParams(Object.entries(all).filter(([, value]) => value));
  return location.pathname + (query.size ? `?${query}` : "");
}

export const kept = <T>(name: string): T | undefined => step.value[name] as T | undefined;

export function keep(name: string, value: unknown): void {
  history.replaceState((step.value = { ...history.state, [name]: value }), "");
}

/** Ties this module to the router. The app calls it once, with what a new view starts by doing. */
export function useNavigation(onArrival: () => void): string {
  const router = useLocation();
  route = router.route;
  useLayoutEffect(() => {
    if (location.hash && !kept("place")) onceLoaded(showFragment);
    if (hasArrived) return onArrival();
    hasArrived = true;
    const isOnLink = ({ target }: Event) => target instanceof Element && target.closest("a");
    const syncStep = () => (step.value = history.state ?? {});
    const onFollowed = (event: Event) =>
      event.defaultPrevented && isOnLink(event) && syncStep() && linksFollowed.value++;
    addEventListener("click", (event) => isOnLink(event) && notePlace(), true);
    // The router's listener is added after this effect, and must have pushed its step first.
    queueMicrotask(() => addEventListener("click", onFollowed));
    addEventListener("popstate", () => syncStep().place && onceLoaded(returnToPlace));
  }, [router.path, linksFollowed.value]);
  return router.path;
}

function notePlace(): void {
  const link = document.activeElement?.closest("main a")?.getAttribute("href");
  history.replaceState({ ...history.state, place: { top: scrollY, link } }, "");
}

function returnToPlace(): void {
  const place = kept<Place>("place");
  const links = [...document.querySelectorAll<HTMLElement>("main a")];
  scrollTo(0, place?.top ?? 0);
  links.find((link) => link.getAttribute("href") === place?.link)?.focus({ preventScroll: true });
}

const showFragment = () => document.getElementById(location.hash.slice(1))?.scrollIntoView();

/** The browser scrolls to a place or a fragment too, but before the page's lists have loaded. */
function onceLoaded(work: () => void, url = location.href, giveUpAt = performance.now() + PATIENCE_MS): void {
  requestAnimationFrame(() => {
    if (url !== location.href || performance.now() > giveUpAt) return;
    if (document.querySelector("main .loading")) onceLoaded(work, url, giveUpAt);
    else work();
  });
}
