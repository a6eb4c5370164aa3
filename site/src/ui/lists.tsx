// Lists of the API, a page at a time.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { keep, kept } from "../lib";
import { type Item, type Page, type Params, type Query, type Route, urlOf, useGet } from "../server";
import { focusOn } from "./focus";
import type { Children, Content } from "./layout";
import { loaded } from "./notices";

type Turn = (() => void) | false | null | undefined;
type PagesProps = Children & { page: number; back: Turn; on: Turn; backName?: string };

/** A page of a list, with the buttons that turn it. Turning moves the focus to the list's start. */
export function Pages({ page, back, on, backName = "Previous page", children }: PagesProps): VNode {
  const list = useRef<HTMLDivElement>(null);
  function turn(go: Turn): void {
    if (!go) return;
    go();
    focusOn(list.current);
    if ((list.current?.getBoundingClientRect().top ?? 0) < 0) list.current?.scrollIntoView();
  }
  const turner = (name: string, go: Turn) => (
    <button type="button" class="small" aria-disabled={!go} onClick={() => turn(go)}>
      {name}
    </button>
  );
  return (
    <div class="stack wide" ref={list}>
      {children}
      {(back || on) && (
        <div class="row pager">
          {turner(backName, back)}
          <small>Page {page}</small>
          {turner("Next page", on)}
        </div>
      )}
    </div>
  );
}

/** A live list. The cursors that led to its page are kept in the history. `draw` may get no items. */
export function Paged<P extends Route<"get">>(props: {
  route: P;
  params: Params<P>;
  draw: (items: Item<P>[], isFirstPage: boolean) => Content;
}): VNode {
  const list = urlOf(props.route, props.params);
  const trail = kept<string[]>(list) ?? [];
  const query = useGet(props.route, { ...props.params, cursor: trail.at(-1) }, true) as Query<Page<Item<P>>>;
  const shown = useRef(trail);
  if (!query.isPlaceholderData) shown.current = trail;
  const cursors = shown.current;
  return loaded(query, ({ items, next }) => (
    <Pages
      page={cursors.length + 1}
      back={cursors.length > 0 && (() => keep(list, cursors.slice(0, -1)))}
      on={next !== null && (() => keep(list, [...cursors, next]))}
    >
      {props.draw(items, cursors.length === 0)}
    </Pages>
  ));
}
