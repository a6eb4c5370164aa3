// What a route takes and answers, looked up by a path such as `/v1/cards/${id}`.

import type { paths } from "../../site/generated/api.js";

/** A route with any text in place of its `{parameters}`. */
type Pattern<Route> = Route extends `${infer Head}{${string}}${infer Tail}`
  ? `${Head}${string}${Pattern<Tail>}`
  : Route;

/** The operation at a path. A parameter is one segment, so a longer path is another route's. */
type Operation<P> = {
  [Route in keyof paths]: P extends `${Pattern<Route>}/${string}`
    ? never
    : P extends Pattern<Route>
      ? NonNullable<paths[Route]["get" | "post"]>
      : never;
}[keyof paths];

type Json<Value> = { content: { "application/json": Value } };

export type Path = Pattern<keyof paths>;

/** A path without its leading `/v1/`. */
export type V1Path<P = Path> = P extends `/v1/${infer Rest}` ? Rest : never;

/** It is `unknown` for a path that is no route's, so that a slip does not pass. */
export type Answer<P> = [Operation<P>] extends [never]
  ? unknown
  : Operation<P> extends { responses: { 200: Json<infer Value> } }
    ? Value
    : unknown;

export type Body<P> = Operation<P> extends { requestBody: Json<infer Value> } ? Value : undefined;

/** What a list's pages hold. */
export type Item<P> = Answer<P> extends { items: (infer Value)[] } ? Value : never;

/** Any parameter may be null or empty, which leaves it out. */
export type Query<P> =
  Operation<P> extends { parameters: { query?: infer Given } }
    ? { [Name in keyof Given]?: Given[Name] | "" | null }
    : never;
