// Lists of the API, a page at a time.

import { useRef } from "preact/hooks";
import { keep, kept } from "../lib";
import type { Item, Page as PageOf, Params, Query, Route } from "../server";
import { urlOf, useGet } from "../server";
import { button } from "./controls";
import { focusOn } from "./focus";
import type { Children, Content } from "./text";
import { loaded } from "./notices";

type Turn = (() => void) | false | null | undefined;
type PagesProps = Children & { page: number; back: Turn; on: Turn; backName?: string };

/** A page of a list, with the buttons that turn it. Turning moves the focus to the list's start. */
export function Pages({ page, back, on, backName = "Previous page", children }: PagesProps): Content {
  const list = useRef<HTMLDivElement>(null);
  function turn(go: Turn): void {
    if (!go) return;
    go();
    focusOn(list.current);
    if ((list.current?.getBoundingClientRect().top ?? 0) < 0) list.current?.scrollIntoView();
  }
  const turner = (name: string, go: Turn) => button(name, () => turn(go), "small", { "aria-disabled": !go });
  const controls = [turner(backName, back), <small>Page {page}</small>, turner("Next page", on)];
  return (
    <div class="stack wide" ref={list}>
      {children}
      {(back || on) && <div class="row pager">{controls}</div>}
    </div>
  );
}

/** A live list. The cursors that led to its page are kept in the history. `none` stands in for an empty page. */
export function Paged<P extends Route<"get">>(props: {
  route: P;
  params: Params<P>;
  draw: (items: Item<P>[], isFirstPage: boolean) => Content;
  none?: Content;
}): Content {
  const list = urlOf(props.route, props.params);
  const trail = kept<string[]>(list) ?? [];
  const query = useGet(props.route, { ...props.params, cursor: trail.at(-1) }, true) as Query<
    PageOf<Item<P>>
  >;
  const shown = useRef(trail);
  if (!query.isPlaceholderData) shown.current = trail;
  const cursors = shown.current;
  const back = cursors.length > 0 && (() => keep(list, cursors.slice(0, -1)));
  return loaded(query, ({ items, next }) => (
    <Pages page={cursors.length + 1} back={back} on={next !== null && (() => keep(list, [...cursors, next]))}>
      {(items.length === 0 && props.none) || props.draw(items, cursors.length === 0)}
    </Pages>
  ));
}
