// Keeping a keyboard user's place.

/** The next Tab then goes to the region's first control. */
export function focusOn(region: Element | null | undefined): void {
  if (!(region instanceof HTMLElement)) return;
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

/** When the focused control leaves the page, the focus moves to the nearest region that stays. */
export function keepFocusNearby(): void {
  let around: HTMLElement[] = [];
  const note = (event: Event) => (around = event.composedPath().filter((it) => it instanceof HTMLElement));
  addEventListener("focusin", note);
  new MutationObserver(() => {
    if (around.length === 0 || around[0].isConnected || document.activeElement !== document.body) return;
    const region = around.find((it) => it.isConnected && it.matches("main :is(section, form)"));
    focusOn(region ?? document.querySelector("main"));
  }).observe(document.body, { childList: true, subtree: true });
}
