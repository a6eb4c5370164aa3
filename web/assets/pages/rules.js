// The manual's rules, which the server turns into HTML.

import { h } from "../lib/dom.js";
import { empty } from "../parts/states.js";
import { heading, link } from "../parts/widgets.js";

const CHAPTERS = [
  ["", "Overview"],
  ["natomon", "Natomon cards"],
  ["natomon-fights", "Fights"],
  ["natomon-matches", "Matches"],
  ["elementals", "Elementals"],
  ["gabimon", "Gabimon"],
];

/** @type {import("../lib/router.js").Page} */
export async function rulesPage({ id, signal }) {
  const response = await fetch(`/assets/rules/${id || "index"}.html`, { signal }).catch(() => null);
  if (response?.status === 404)
    return [
      heading("No such page"),
      empty("The rules have no such chapter.", link("/rules", "All rules", "button")),
    ];
  if (!response?.ok) throw new Error("The rules could not be loaded. Check your connection.");

  // This markup is the project's own manual. Nothing from a player or the chain is in it.
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = `${body.querySelector("h1")?.textContent} · Chimera`;
  for (const table of body.querySelectorAll("table")) {
    const frame = h("div", { class: "panel scrolls", tabindex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  for (const block of body.querySelectorAll("pre")) block.tabIndex = 0;
  const contents = CHAPTERS.map(([name, title]) =>
    h(
      "a",
      { class: "button small", href: `/rules${name && "/"}${name}`, "aria-current": name === id && "page" },
      title,
    ),
  );
  return [
    h("nav", { class: "row chapters", "aria-label": "Chapters" }, contents),
    h("article", "rules", [...body.childNodes]),
  ];
}
