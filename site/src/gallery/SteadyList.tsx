// One page of a list of cards. It holds still while others mint and trade, and offers what is new.
// A step of the history holds its page and those before, so Back and Previous page show what was left.

import { useLayoutEffect, useRef } from "preact/hooks";
import { keep, kept, navigate, plural, useSearch, withSearch } from "../lib";
import { type Answer, type Item, type Page, type Params, type Query, urlOf, useGet } from "../server";
import { type Content, Pages, button, loaded } from "../ui";
import type { Filters } from "./filters";

export const PAGE_SIZE = 36;

type Keyed = { key: string | number };
type Held<Mark> = { cursor: string; marks: Mark[]; next: string | null };

export function SteadyList<P extends "/v1/cards" | "/v1/catalogue", Mark extends Keyed>(props: {
  route: P;
  params: Filters;
  /** What the history holds of an item. */
  mark: (item: Item<P>) => Mark;
  /** `latest` is the page as it is now, which may lack some of the marked items. */
  draw: (marks: Mark[], latest: Answer<P>) => Content;
}): Content {
  const search = useSearch();
  const cursor = search.get("cursor") ?? "";
  const page = cursor ? Math.max(2, Math.floor(Number(search.get("page"))) || 2) : 1;
  const paramsAt = (cursor: string) =>
    ({ ...props.params, limit: PAGE_SIZE, cursor }) as unknown as Params<P>;
  const viewAt = (cursor: string) => urlOf(props.route, paramsAt(cursor));
  const query = useGet(props.route, paramsAt(cursor), true);
  const { data, isPlaceholderData, isFetching } = query as Query<Page<Item<P>>>;
  const latest: Held<Mark> = { cursor, marks: data?.items.map(props.mark) ?? [], next: data?.next ?? null };
  const held = kept<Held<Mark>>(viewAt(cursor));
  const holdLatest = () => keep(viewAt(cursor), latest);
  // An answer that is being read again is out of date already.
  const shouldHold = !held && latest.marks.length > 0 && !isPlaceholderData && !isFetching;
  useLayoutEffect(() => void (shouldHold && holdLatest()));

  // While another view loads, the last one stays.
  const view = { page, shown: held ?? latest, earlier: kept<Held<Mark>[]>("earlier pages") ?? [] };
  const settled = useRef(view);
  if (!isPlaceholderData) settled.current = view;
  const { page: number, shown, earlier } = settled.current;
  const previous = earlier.at(-1);

  function turn(to: number, cursor: string, earlier: Held<Mark>[], held?: Held<Mark>): void {
    const url = withSearch({ page: cursor && String(to), cursor });
    if (!isPlaceholderData) navigate(url, { kept: { "earlier pages": earlier, [viewAt(cursor)]: held } });
  }
  const back = () => turn(number - 1, previous?.cursor ?? "", earlier.slice(0, -1), previous);
  const on = () => turn(number + 1, shown.next ?? "", [...earlier, shown]);

  const [shownKeys, latestKeys] = [shown, latest].map(({ marks }) => marks.map(({ key }) => key));
  const added = latestKeys.filter((key) => !shownKeys.includes(key)).length;
  const hasChanged = String(shownKeys) !== String(latestKeys) || !shown.next !== !latest.next;
  function showLatest(): void {
    holdLatest();
    requestAnimationFrame(() => document.querySelector<HTMLElement>("main a.tile")?.focus());
  }
  const offer = added ? `Show ${plural(added, "new card")}` : "The list has changed. Show it";
  const backName = number > 1 && !previous ? "First page" : undefined;
  return loaded(query, (answer) => (
    <Pages page={number} back={number > 1 && back} on={shown.next !== null && on} backName={backName}>
      <div class="news" role="status">
        {hasChanged && button(offer, showLatest, "small primary")}
      </div>
      {props.draw(shown.marks, answer)}
    </Pages>
  ));
}
