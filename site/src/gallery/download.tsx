// A link that saves a list as a file.

import type { VNode } from "preact";
import { type Params, urlOf } from "../server";

type Sheet = `/v1/${"cards" | "sales" | "duels"}.csv`;

export function download<P extends Sheet>(route: P, params: Params<P>, text = "Download CSV"): VNode {
  return (
    <a class="button small" download={route.split("/").at(-1)} href={urlOf(route, params)}>
      {text}
    </a>
  );
}
