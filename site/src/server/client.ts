// Requests to the server, typed by its own description.

import createClient, { createFinalURL, createQuerySerializer, defaultPathSerializer } from "openapi-fetch";
import { PlayError } from "../lib/errors";
import { toldOf } from "./feed";
import { advised } from "./game";
import type { Answer, Body, Item, Page, Params, Route, Schemas } from "./types";

/** A connection that has died in silence must not hold anything up for ever. */
const TIMEOUT_MS = 15_000;
const LARGEST_PAGE = 200;

/** The home page comes with the answers that it needs, by URL. `block` is how far the index had come. */
type Enclosure = { block: number; answers: Record<string, unknown>; names: Record<string, string | null> };
const enclosure: Partial<Enclosure> = JSON.parse(document.getElementById("answers")?.textContent || "{}");
type Untyped = { responses: { 200: { content: { "application/json": unknown } } }; requestBody?: never };
const client = createClient<Record<string, { get: Untyped; post: Untyped }>>();
const querySerializer = createQuerySerializer({ array: { style: "form", explode: false } });
const URL_STYLE = { baseUrl: "", querySerializer, pathSerializer: defaultPathSerializer };

export function urlOf<P extends Route<"get">>(route: P, params?: Params<P>): string {
  const given = Object.entries(params ?? {}).filter(([, value]) => (value ?? "") !== "");
  const [path, query] = [true, false].map((isInPath) =>
    Object.fromEntries(given.filter(([name]) => route.includes(`{${name}}`) === isInPath)),
  );
  return createFinalURL(route, { ...URL_STYLE, params: { path, query } });
}

/** An answer from before the feed's latest event would never be refreshed. */
export function enclosed(): Partial<Enclosure> {
  return (enclosure.block ?? 0) < toldOf.indexed ? {} : enclosure;
}

export async function get<P extends Route<"get">>(route: P, params?: Params<P>): Promise<Answer<P>> {
  const url = urlOf(route, params);
  const ready = enclosed().answers?.[url];
  delete enclosure.answers?.[url];
  return (ready ?? (await exchange("get", url))) as Answer<P>;
}

export async function post<P extends Route<"post">>(
  route: P,
  body: Body<P>,
  timeoutMs?: number,
): Promise<Answer<P>> {
  return (await exchange("post", route, body, timeoutMs)) as Answer<P>;
}

/** Every page of a list. */
export async function getAll<P extends Route<"get">>(route: P, params: Params<P>): Promise<Item<P>[]> {
  const items: Item<P>[] = [];
  let cursor: string | null = null;
  do {
    const page = (await get(route, { ...params, limit: LARGEST_PAGE, cursor })) as Page<Item<P>>;
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

async function exchange(method: "get" | "post", url: string, body?: unknown, timeoutMs = TIMEOUT_MS) {
  const options = { body: body as never, cache: "no-store", signal: AbortSignal.timeout(timeoutMs) } as const;
  const needed = method === "get" ? Object.entries(toldOf) : [];
  const lost = new PlayError("offline", "The site's server did not answer in full. Check your connection.");
  const { data, error, response } = await client
    .request(method, url, options)
    .catch(() => Promise.reject(lost));
  // Behind a balancer, another server may not yet have what this tab's feed has told of.
  if (needed.some(([name, block]) => Number(response.headers.get(`x-${name}-block`) ?? block) < block))
    throw new PlayError("behind", "The site's server is catching up.");
  if (data) return data;
  const failure = (error as Partial<Schemas["FailureBody"]> | undefined)?.error;
  if (failure) throw new PlayError(failure.code, advised(failure).message, response.status);
  throw response.ok ? lost : new PlayError("server", "The site's server is having trouble.", response.status);
}
