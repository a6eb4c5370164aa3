// The manual's rules, which the server turns into HTML.

import { useQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Content, Page, empty, link, loaded, navLink, useTitle } from "../ui";

const CHAPTERS = {
  "": "Overview",
  natomon: "Natomon cards",
  "natomon-fights": "Fights",
  "natomon-matches": "Matches",
  elementals: "Elementals",
  gabimon: "Gabimon",
};
const TIMEOUT_MS = 15_000;

export function RulesPage({ id = "" }: { id?: string }): Content {
  const query = useQuery({ queryKey: ["/assets/rules", { id }], queryFn: () => load(id || "index") });
  const chapterLink = ([name, title]: string[]) =>
    navLink(`/rules${name && "/"}${name}`, title, name === id, "button small");
  const advice = empty("The rules have no such chapter.", link("/rules", "All rules", "button"));
  if (query.data === null) return <Page title="No such page">{advice}</Page>;
  return (
    <>
      <nav class="row chapters" aria-label="Chapters">
        {Object.entries(CHAPTERS).map(chapterLink)}
      </nav>
      {loaded(query, (html) => html && <Chapter key={id} html={html} />)}
    </>
  );
}

/** Null if there is no such chapter. The query tries again after any failure, such as a cut answer. */
async function load(name: string): Promise<string | null> {
  const url = `/assets/rules/${encodeURIComponent(name)}.html`;
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  if (response?.status === 404) return null;
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html) throw new Error("The rules could not be loaded. Check your connection.");
  return html;
}

function Chapter({ html }: { html: string }): Content {
  const article = useRef<HTMLElement>(null);
  const { title, nodes } = useMemo(() => parse(html), [html]);
  useTitle(title);
  useLayoutEffect(() => article.current?.replaceChildren(...nodes), [nodes]);
  return <article class="rules" ref={article} />;
}

/** This markup is the project's own manual. Nothing from a player or the chain is in it. */
function parse(html: string): { title: string; nodes: Node[] } {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const table of body.querySelectorAll("table")) {
    const frame = Object.assign(document.createElement("div"), { className: "panel scrolls", tabIndex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  for (const block of body.querySelectorAll("pre")) block.tabIndex = 0;
  return { title: body.querySelector("h1")?.textContent ?? "Rules", nodes: [...body.childNodes] };
}
