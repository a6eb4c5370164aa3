// The lobby of duels, or of matches.

import { me } from "../accounts";
import { SET_CHOICES } from "../cards";
import { setSearch, useSearch } from "../lib";
import { successorNote } from "../older/notes";
import { type Kind, type SetName, can, config } from "../server";
import { type Content, Page, Section, Tabs, link, notice } from "../ui";
import { ContestList } from "./Tickets";
import { type Filter, useOffers } from "./lists";
import { PLURALS, contestPath } from "./names";

const WHEN_EMPTY = {
  duel: {
    open: "Nobody is waiting for a rival. Open a duel, and be the first.",
    own: "You have not duelled yet.",
    ended: "No duel has been fought yet.",
  },
  match: { open: "Nobody is waiting.", own: "You have not played yet.", ended: "No match has ended yet." },
};

const LEAD =
  "One player shows a deck, and another answers it. Then the dice choose the order, and the fight.";
const MATCHES_LEAD =
  "Natomon, turn by turn. Each turn both players choose in secret, with no wallet prompt, and the contract pays the winner.";

export function LobbyPage({ kind }: { kind: Kind }): Content {
  const named = useSearch().get("set");
  const set = kind === "duel" ? SET_CHOICES.find(([it]) => it === named)?.[0] : undefined;
  const account = me.value?.address;
  const list = (title: string, filter: Filter, whenEmpty: string, limit = 6) => (
    <Section title={title} key={title}>
      <ContestList key={kind} kind={kind} filter={{ set, ...filter }} limit={limit} whenEmpty={whenEmpty} />
    </Section>
  );
  return (
    <>
      {kind === "duel" ? <DuelsHeader set={set} /> : <MatchesHeader />}
      {list(`Open ${PLURALS[kind]}`, { status: "open" }, WHEN_EMPTY[kind].open, 12)}
      {account && list(`Your ${PLURALS[kind]}`, { account }, WHEN_EMPTY[kind].own)}
      {kind === "match" && list("Live now", { status: "playing" }, "Nobody is playing just now.")}
      {list("Latest replays", { status: kind === "duel" ? "fought" : "settled" }, WHEN_EMPTY[kind].ended)}
    </>
  );
}

function DuelsHeader({ set }: { set?: SetName }): Content {
  const choices = [["", "All"] as const, ...SET_CHOICES];
  return (
    <Page title="Duels" lead={LEAD}>
      <div class="spread">
        <Tabs label="Set" choices={choices} value={set ?? ""} onChange={(set) => setSearch({ set })} />
        {link(set ? `/duels/new?set=${set}` : "/duels/new", "Open a duel", "button primary")}
      </div>
    </Page>
  );
}

function MatchesHeader(): Content {
  const { house } = config();
  const bots = useOffers("match", "natomon", house).at(0);
  const play = bots && link(contestPath(bots), "Play the bot", "button primary");
  const bot = `This site's bot plays anyone, for no stake.${bots ? "" : " Its next match is on its way."}`;
  const open = can("new_contests") && link("/matches/new", "Open a match", "button primary");
  return (
    <Page title="Matches" actions={[link("/practice", "Practise", "button"), open]} lead={MATCHES_LEAD}>
      {open ? house && notice(bot, "", play) : successorNote("No match can be opened or accepted")}
    </Page>
  );
}
