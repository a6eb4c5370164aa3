// A fight's log in words that are right for whoever reads it.

import { words } from "../lib/format";
import type { Schemas, Side } from "../server";

export type Step = Schemas["Step"];

/** How a spectator is told which side a fighter is on, in each kind of fight. */
const OWNERS = {
  contest: ["opener's", "accepter's"],
  challenge: ["challenger's", "wild"],
  ladder: ["entrant's", "defender's"],
};
export type FightKind = keyof typeof OWNERS;

export const whose = (side: number, reader: Side | null, kind: FightKind = "contest"): string =>
  reader === null ? words(OWNERS[kind][side]) : side === reader ? "Your" : "Their";

/**
 * Of two monsters with one name, the rules call the later to enter "Rival", whichever side it is on.
 * That suits only the other side's player. `reader` is null for a spectator.
 */
export function retell(steps: Step[], reader: Side | null, kind: FightKind = "contest"): Step[] {
  const impartial = OWNERS[kind].map((owner) => `the ${owner}`);
  const owner = (side: number) => (reader === null ? impartial[side] : side === reader ? "your" : "Rival");
  let names: (string | undefined)[] = [];
  let rival: Side | null = null;
  return steps.map((step) => {
    if (step.type === "resigns" && reader !== null)
      return { ...step, text: step.side === reader ? "You resign." : "Your opponent resigns." };
    if (step.type === "lane") [names, rival] = [[], null];
    if (step.type === "enters") {
      names[step.side] = step.name;
      if (step.text.includes(`Rival ${step.name}`)) rival = step.side;
      else if (rival === step.side) rival = null;
    }
    if (rival === null || 1 - rival === reader) return step;
    const [name = "", foe] = [names[rival], 1 - rival];
    const parts = step.text.split(`Rival ${name}`);
    const owned = (part: string) => part.replaceAll(name, `${owner(foe)} ${name}`);
    const text = (names[foe] === name ? parts.map(owned) : parts).join(`${owner(rival)} ${name}`);
    return { ...step, text: text[0].toUpperCase() + text.slice(1) };
  });
}
