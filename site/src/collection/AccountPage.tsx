// A player: money, ratings, what waits for them, their cards, ladder places, matches and duels.

import { isDevelopment, me, playerName } from "../accounts";
import { TokensPanel, useFunds } from "../accounts/tokens";
import { Activity } from "../activity/Activity";
import { SETS } from "../cards";
import { ContestList } from "../contests/Tickets";
import { PLURALS } from "../contests/names";
import { LadderRecord } from "../leaders/LadderRecord";
import { count, record, words } from "../lib";
import { Worth } from "../market/worth";
import { Parcels, underWay } from "../outbox";
import { type Kind, type Schemas, can, outageAmong, useGet } from "../server";
import { type Content, Facts, Page, Panel, Section, code, link, loaded, money } from "../ui";
import { Collection } from "./Collection";
import { ToDo } from "./ToDo";
import { OwnResults } from "./inbox";
import { nameButtons } from "./naming";

export function AccountPage({ id }: { id: string }): Content {
  return loaded(useGet("/v1/accounts/{address}", { address: id }), (account) => <Account {...account} />);
}

function Account(account: Schemas["Account"]): Content {
  const { address, name } = account;
  const mine = me.value?.address === address ? me.value : null;
  // The balance of an account that is not yet mapped can be found only by its SS58 address.
  const { data, failureReason } = useFunds(mine ?? { ss58: address });
  const funds = failureReason || outageAmong("node") ? undefined : data;
  const credit = funds?.credit ?? account.credit;
  const sent = mine ? underWay() : [];
  return (
    <Page title={playerName(address, name)} actions={mine && nameButtons(account)} lead={code(address)}>
      {figures({ ...account, credit }, funds?.balance)}
      {mine && <ToDo {...account} credit={credit} />}
      {sent.length > 0 && <Panel title="On its way">{<Parcels of={sent} />}</Panel>}
      {me.value && !mine && <Rivalry account={me.value.address} versus={address} />}
      <Collection owner={address} isMine={mine !== null} />
      <Worth address={address} />
      {mine && <OwnResults address={address} />}
      {can("ladders") && <LadderRecord address={address} />}
      {can("matches") && contests("match", address)}
      {contests("duel", address)}
      {mine && !isDevelopment(mine) && <TokensPanel ss58={mine.ss58} />}
      <Panel title="Activity">
        <Activity params={{ account: [address] }} />
      </Panel>
    </Page>
  );
}

function figures(account: Schemas["Account"], balance?: string): Content {
  const rating = (it: Schemas["Rating"]) => [it.elo, <small>{record(it)}</small>];
  const facts = {
    Balance: balance && money(balance),
    Credit: money(account.credit),
    "Unclaimed prizes": account.unclaimed_prizes === "0" ? null : money(account.unclaimed_prizes),
    Cards: count(account.cards),
    Fame: count(account.fame),
    "Match rating": account.match_rating && rating(account.match_rating),
    ...Object.fromEntries(account.ratings.map((it) => [`${SETS[it.set].title} rating`, rating(it)])),
  };
  return <Facts large of={facts} />;
}

function Rivalry(pair: { account: string; versus: string }): Content {
  const duels = useGet("/v1/duels", { ...pair, limit: 1 });
  const matches = useGet("/v1/matches", can("matches") ? { ...pair, limit: 1 } : null);
  const [Duels, Matches] = [duels, matches].map(({ data }) => data?.record && record(data.record));
  const facts = loaded(duels, () => <Facts of={{ Duels, Matches }} />);
  return <Panel title="Your record against them">{facts}</Panel>;
}

function contests(kind: Kind, account: string): Content {
  const wayOn = link(`/${PLURALS[kind]}`, "Find an opponent", "button");
  const whenEmpty = `No ${PLURALS[kind]} yet.`;
  return (
    <Section title={words(PLURALS[kind])}>
      <ContestList kind={kind} filter={{ account }} limit={6} whenEmpty={whenEmpty} wayOn={wayOn} />
    </Section>
  );
}
