// What a view remembers. Choices that a link should share are in the URL, and the rest are in its step
// of the history, so that Back and a reload return to the same view and a new visit starts afresh.

import { signal } from "@preact/signals";
import { useLocation } from "preact-iso/router";
import { useLayoutEffect } from "preact/hooks";

type Step = Record<string, unknown>;
type Place = { top: number; link?: string | null };

/** How long a page's lists get to load, before the place that was left is given up. */
const PATIENCE_MS = 5000;

const step = signal<Step>(history.state ?? {});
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

/** Ties this module to the router. The app calls it once. */
export function useNavigation(): void {
  route = useLocation().route;
  useLayoutEffect(() => {
    const syncStep = () => (step.value = history.state ?? {});
    addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("a") && notePlace(),
      true,
    );
    // The router's listener is added after this effect, and must have pushed its step first.
    queueMicrotask(() => addEventListener("click", ({ defaultPrevented }) => defaultPrevented && syncStep()));
    addEventListener("popstate", () => returnTo(syncStep().place as Place | undefined));
  }, []);
}

function notePlace(): void {
  const link = document.activeElement?.closest("main a")?.getAttribute("href");
  history.replaceState({ ...history.state, place: { top: scrollY, link } }, "");
}

/** The browser tries this too, but before the page's lists have loaded. */
function returnTo(place: Place | undefined): void {
  const [url, giveUpAt] = [location.href, performance.now() + PATIENCE_MS];
  requestAnimationFrame(function restore() {
    if (!place || url !== location.href || performance.now() > giveUpAt) return;
    if (document.querySelector("main .loading")) return void requestAnimationFrame(restore);
    scrollTo(0, place.top);
    const links = [...document.querySelectorAll<HTMLElement>("main a")];
    links.find((link) => link.getAttribute("href") === place.link)?.focus({ preventScroll: true });
  });
}
