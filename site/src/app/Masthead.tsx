// The site's name, its navigation and the account's controls.

import type { Ability } from "#play";
import { AccountMenu } from "../accounts/AccountMenu";
import { can, knownConfig } from "../server";
import { type Content, navLink } from "../ui";
import favicon from "./favicon.svg";
import { canSign } from "./startup";

/** A page's first section is its address, and any other also counts as that page. */
const GROUPS: Record<string, Record<string, string[]>> = {
  Play: {
    Ladder: ["ladder"],
    Matches: ["matches"],
    Duels: ["duels"],
    Tournaments: ["tournaments"],
    Decks: ["decks", "challenges"],
    Practice: ["practice"],
    Leaders: ["leaderboard"],
  },
  Gallery: { Gallery: ["cards"], Catalogue: ["catalogue"], Stats: ["stats"] },
  Mint: { Packs: ["mint", "requests"], Forge: ["forge"] },
  Market: { Market: ["market"], Sell: ["sell"], History: ["history"] },
  Rules: { Rules: ["rules"] },
};

/** The sections that an older game lacks. */
const NEEDS: Partial<Record<string, Ability>> = { ladder: "ladders", matches: "matches" };

export function Masthead({ path }: { path: string }): Content {
  const isOffered = (section: string) => !NEEDS[section] || !knownConfig.value || can(NEEDS[section]);
  const isHere = (sections: string[]) => sections.includes(path.split("/")[1]);
  function tab([name, sections]: [string, string[]]): Content {
    const first = sections.find(isOffered);
    return first && navLink(`/${first}`, name, isHere(sections));
  }
  const groups = Object.entries(GROUPS).map(([name, pages]): [string, string[]] => [
    name,
    Object.values(pages).flat(),
  ]);
  const group = groups.find(([, sections]) => isHere(sections))?.[0] ?? "";
  const pages = Object.entries(GROUPS[group] ?? {});
  return (
    <>
      <header class="masthead">
        <a class="brand" href="/">
          <img src={favicon} alt="" width="32" height="32" />
          Chimera
        </a>
        <nav aria-label="Main">{groups.map(tab)}</nav>
        {canSign.value && <AccountMenu />}
      </header>
      {pages.length > 1 && (
        <nav class="group-pages" aria-label={`${group} pages`}>
          {pages.map(tab)}
        </nav>
      )}
    </>
  );
}
