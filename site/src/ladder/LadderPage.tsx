// A set's ladder: entering it, the player's season, its seats and its latest fights.

import { SignedIn } from "../accounts";
import { SETS, namedSet } from "../cards";
import { SeasonPanel } from "../leaders/SeasonPanel";
import { setSearch, useSearch } from "../lib";
import { type LadderSet, useGet } from "../server";
import { type Content, Page, Panel, Tabs, empty, link, loaded, loading, notice, say, term } from "../ui";
import { Entering } from "./Entering";
import { Fights, seatList } from "./lists";
import { usePlayableLadder } from "./playable";
import { hasLadder, ladderSets } from "./sets";

const TOO_OLD = "This game has no ladder, because its contract is an older one. A successor would have one.";

export function LadderPage(): Content {
  const named = namedSet(useSearch());
  const playable = usePlayableLadder();
  const sets = ladderSets();
  if (sets.length === 0)
    return <Page title="Ladder">{empty(TOO_OLD, link("/decks", "Build a deck", "button"))}</Page>;
  const set = named && hasLadder(named) ? named : playable === null ? sets[0] : playable;
  const choices = sets.map((it) => [it, SETS[it].title] as const);
  const tabs = set && (
    <Tabs label="Set" choices={choices} value={set} onChange={(set) => setSearch({ set })} />
  );
  const lead = say`One transaction gets you a fight against a deck of like ${term("might")}. Nothing is staked.`;
  return (
    <Page title="Ladder" lead={lead} actions={tabs}>
      {named && !hasLadder(named) && notice(`${SETS[named].title} have no ladder.`)}
      {set ? <Ladder key={set} set={set} /> : loading()}
    </Page>
  );
}

function Ladder({ set }: { set: LadderSet }): Content {
  const ladder = useGet("/v1/ladder", { set });
  return loaded(ladder, ({ items: seats }) => (
    <>
      <SignedIn purpose="to fight on the ladder">
        {({ address }) => (
          <Entering
            key={address}
            owner={address}
            set={set}
            seats={seats}
            areSeatsFresh={!ladder.isFetching}
          />
        )}
      </SignedIn>
      <div class={`columns ${set}`}>
        <div class="stack">
          <SeasonPanel set={set} />
          <Panel title="Latest fights">
            <Fights set={set} />
          </Panel>
        </div>
        <Panel title="Seats">{seatList(seats)}</Panel>
      </div>
    </>
  ));
}
