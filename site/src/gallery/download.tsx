// A link that saves a list as a file.

import { type Params, urlOf } from "../server";
import { type Content, link } from "../ui";

type Sheet = `/v1/${"cards" | "sales" | "duels"}.csv`;

export function download<P extends Sheet>(route: P, params: Params<P>, text = "Download CSV"): Content {
  return link(urlOf(route, params), text, "button small", { download: route.split("/").at(-1) });
}
