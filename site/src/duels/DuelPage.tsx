// One duel, at whatever step it has reached.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { me, player, playerLabel, playerName } from "../accounts";
import { setTag } from "../cards";
import { Lineups } from "../contests/Lineups";
import { OfferView, deadlineNote } from "../contests/OfferView";
import { Result } from "../contests/Result";
import { statusTag, useIsOverdue } from "../contests/names";
import { count, words } from "../lib";
import { sideOf } from "../matches/sides";
import { SecretNotice } from "../older/secrets";
import { ResultWait, stepUnderWay, transact, useRequest, wording } from "../outbox";
import { Replay } from "../replay/Replay";
import { type Schemas, useGet } from "../server";
import { type Content, Page, Panel, button, link, loaded, money, onItsWay, seedNote } from "../ui";

type Duel = Schemas["SightedDuel"] | Schemas["ContestInFull"];

/** The duel is read at the best block, or in the index while the node can't say. */
export function DuelPage({ id }: { id: string }): Content {
  const sighted = useGet("/play/duels/{id}", { id: Number(id) });
  const indexed = useGet("/v1/duels/{id}", sighted.failureReason && { id: Number(id) });
  const source = sighted.failureReason && (indexed.data || !sighted.data) ? indexed : sighted;
  return loaded<Duel>(source, (duel) => <DuelView key={id} duel={duel} />);
}

function DuelView({ duel }: { duel: Duel }): Content {
  const { id, set, status, opener, accepter, lineups } = duel;
  const overdue = useIsOverdue(duel);
  const own = sideOf(duel, me.value?.address);
  // Until the acceptance is final, a reorg could give the duel other dice.
  const isCertain = !("final_status" in duel) || (duel.final_status ?? "open") !== "open";
  const replay = isCertain ? duel.replay : null;
  const awaitsPlayer = status === "open" || (status === "accepted" && duel.request === null);
  const awaitsDice = !awaitsPlayer && !replay && ["accepted", "revealed", "fought"].includes(status);
  const request = useRequest(awaitsDice ? duel.request : null);
  const sent = awaitsPlayer && stepUnderWay(id);
  const isOffer = status === "open" && !overdue && !sent;
  const wasUnfinished = useRef(awaitsPlayer || awaitsDice).current;
  const [hasWatched, setWatched] = useState(false);
  // The button that was pressed may be far below what follows from it.
  useLayoutEffect(() => () => scrollTo(0, 0), [status, Boolean(sent)]);

  const secret = own === 0 && <SecretNotice duel={duel} />;
  const result = (
    <div class="panel">
      <Result contest={duel} justEnded={wasUnfinished}>
        {link(`/duels/new?set=${set}`, "Open a duel", "button")}
      </Result>
    </div>
  );
  function step(): Content {
    if (awaitsDice) return <ResultWait of={request} />;
    if (sent) return onItsWay(`${wording(sent.action).title}…`);
    if (overdue) return closing(duel);
    if (isOffer) return <OfferView contest={duel}>{secret}</OfferView>;
    if (awaitsPlayer) return awaitingReveal(duel, secret);
    if (!replay) return result;
    const names = [opener, accepter ?? opener].map((address) => playerLabel(address));
    const fight = (
      <Replay replay={replay} lineups={lineups} names={names} mine={own} onEnd={() => setWatched(true)} />
    );
    return [fight, hasWatched && result];
  }
  return (
    <Page title={`Duel #${id}`} actions={[setTag(set), statusTag({ status, overdue })]} lead={terms(duel)}>
      {step()}
      {!isOffer && <Lineups contest={duel} />}
      {isCertain && seedNote(duel.seed)}
    </Page>
  );
}

const name = (address: string, you = "you") => (address === me.value?.address ? you : player(address));

function terms({ opener, opponent, stake, tier_cap, might_cap }: Duel): Content {
  const caps = [
    tier_cap && `cards up to ${words(tier_cap)}`,
    might_cap !== null && `a might of at most ${count(might_cap)}`,
  ].filter(Boolean);
  return [
    opener === me.value?.address ? "You challenge " : [player(opener), " challenges "],
    opponent ? name(opponent) : "anyone",
    stake === "0" ? ", with no stake" : [", for ", money(stake), " each"],
    caps.length > 0 ? `. Decks have ${caps.join(" and ")}.` : ".",
  ];
}

function awaitingReveal(duel: Duel, secret: Content): Content {
  const penalty = ["If that is missed, both stakes and the bond go to ", name(duel.accepter ?? ""), "."];
  return (
    <Panel title={`Waiting for ${secret ? "you" : playerName(duel.opener)} to reveal`}>
      {[deadlineNote(duel), <p>{penalty}</p>, secret]}
    </Panel>
  );
}

function closing({ id, opener, accepter }: Duel): Content {
  const payout = accepter
    ? ["gives both stakes and the bond to ", name(accepter)]
    : ["refunds ", name(opener)];
  return (
    <Panel title="The deadline has passed">
      <div class="spread">
        <p>Closing it {payout}, in credit.</p>
        {button("Close duel", () => transact({ type: "close_duel", duel: id }), "primary")}
      </div>
    </Panel>
  );
}
