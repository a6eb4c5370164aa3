// Short names for the server's JSON. `cargo xtask types` generates the types themselves.

import type { components, paths } from "../../generated/api";

export type Schemas = components["schemas"];
export type Action = Schemas["Action"];
export type Battle = Schemas["BattleView"];
export type Card = Schemas["Card"];
/** A duel or a match, as the contract has it. */
export type Contest = Schemas["ContestSummary"];
export type Kind = Contest["kind"];
export type SetName = Schemas["CardSet"];
export type LadderSet = Exclude<SetName, "gabimon">;
export type Side = Schemas["Side"];
export type Slot = Schemas["Slot"];
/** What a card is, whoever owns it. */
export type Traits = Schemas["Entrant"];

type Json<T> = { content: { "application/json": T } };
export type Route<Method extends "get" | "post"> = {
  [P in keyof paths]: paths[P][Method] extends object ? P : never;
}[keyof paths];
type Operation<P extends keyof paths> = NonNullable<paths[P]["get" | "post"]>;
type Inputs<P extends keyof paths, In extends "path" | "query"> = NonNullable<Operation<P>["parameters"][In]>;

/** A route's path and query parameters together. One that is null or empty is left out. */
export type Params<P extends keyof paths> = Optional<Inputs<P, "path">> & Optional<Inputs<P, "query">>;
type Optional<T> = [T] extends [never] ? object : { [Name in keyof T]?: T[Name] | "" | null };
export type Answer<P extends keyof paths> =
  Operation<P> extends { responses: { 200: Json<infer T> } } ? T : never;
export type Body<P extends keyof paths> = Operation<P> extends { requestBody: Json<infer T> } ? T : never;
export type Item<P extends keyof paths> = Answer<P> extends { items: (infer T)[] } ? T : never;
export type Page<T> = { items: T[]; next: string | null };
