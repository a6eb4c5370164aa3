// A ladder's seasons, and an account's places in them.

import { type Query, type Schemas, type LadderSet, type SetName, useGet } from "../server";

export type Season = Schemas["Season"];

/** With no `number`, this is the season that is running. */
export function useSeason(set: LadderSet, number?: number): Query<{ season?: Season | null }> {
  return useGet("/v1/leaderboard", { by: "ladder", set, season: number, limit: 1 });
}

export const standingsPath = (set: SetName, season: number): string =>
  `/leaderboard?by=ladder&set=${set}&season=${season}`;
