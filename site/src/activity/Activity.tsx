// A live list of what has happened.

import type { Params, Schemas } from "../server";
import { type Content, Paged, empty, line, link, when } from "../ui";
import { tell } from "./sentences";

const PAGE_SIZE = 12;

export function Activity({ params }: { params?: Params<"/v1/activity"> }): Content {
  return <Paged route="/v1/activity" params={{ ...params, story: true, limit: PAGE_SIZE }} draw={lines} />;
}

function lines(events: Schemas["Event"][]): Content {
  if (events.length === 0) return empty("Nothing has happened yet.", link("/mint", "Open a pack", "button"));
  const told = events.map((it) => tell(it) && line(tell(it), <small>{when(it.time)}</small>, it.id));
  return <ol class="lines feed">{told}</ol>;
}
