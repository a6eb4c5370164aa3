// A fight's log in words that are right for whoever reads it.

import type { Schemas, Side } from "../server";

export type Step = Schemas["Step"];

const CONTESTANTS = ["the opener's", "the accepter's"];
const CHALLENGERS = ["the challenger's", "the wild"];

export const whose = (side: number, reader: Side | null): string =>
  reader === null ? ["Opener's", "Accepter's"][side] : side === reader ? "Your" : "Their";

/**
 * Of two monsters with one name, the rules call the later to enter "Rival", whichever side it is on.
 * That suits only the other side's player. `reader` is null for a spectator.
 */
export function retell(steps: Step[], reader: Side | null, isChallenge: boolean): Step[] {
  const impartial = isChallenge ? CHALLENGERS : CONTESTANTS;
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
