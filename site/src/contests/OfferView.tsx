// An open duel or match: its terms and decks, and the way to accept it, share it or cancel it.

import { SignedIn, me, playerName } from "../accounts";
import { date } from "../lib";
import { isOfferedTo } from "../matches/sides";
import { successorNote } from "../older/notes";
import { isUnderWay } from "../outbox";
import { type Contest, can, knownDeployment } from "../server";
import { type Children, type Content, CopyBox, Panel, muted, notice, onItsWay, when } from "../ui";
import { Acceptance } from "./Acceptance";
import { Cancelling } from "./Cancelling";
import { Lineups, type WithLineups, sideLineup } from "./Lineups";
import { contestPath } from "./names";
import { ChangedTerms, CrossedOffers, useEarlier } from "./rematch";

export function deadlineNote({ deadline }: Contest): Content {
  return deadline !== null && muted("The deadline is ", when(deadline), `, on ${date(deadline)}.`);
}

/** The children are notes for whoever waits. */
export function OfferView({ contest, children }: Children & { contest: WithLineups }): Content {
  const { kind, id, opener, opponent, offer } = contest;
  const earlier = useEarlier(kind);
  const account = me.value?.address;
  const [isOwn, isAcceptable] = [account === opener, can("new_contests")];
  const isSent = kind === "match" && isUnderWay({ type: "accept_match", id });
  const cautions = [
    <CrossedOffers contest={contest} />,
    <ChangedTerms contest={contest} isRematch={!!earlier} />,
  ];

  if (isAcceptable && !isSent && isOfferedTo(contest, account)) {
    const builder = ({ address: owner }: { address: string }) =>
      earlier !== undefined && <Acceptance key={owner + offer} {...{ contest, owner, earlier }} />;
    const answer = <SignedIn purpose={`to accept this ${kind}`}>{builder}</SignedIn>;
    const later = notice("It can be accepted once this site's index is back.");
    return [cautions, deadlineNote(contest), sideLineup(contest, 0), knownDeployment.value ? answer : later];
  }
  const awaited = !opponent ? "a rival" : opponent === account ? "you" : playerName(opponent);
  const url = location.origin + contestPath(contest);
  const waiting = (
    <Panel title={`Waiting for ${awaited}`}>
      {deadlineNote(contest)}
      {isOwn && isAcceptable && <CopyBox label="Invite someone with this link" text={url} noun="link" />}
      {!isOwn && !isAcceptable && successorNote(`No ${kind} can be accepted`)}
      {children}
      {isOwn && can("cancelling_duels") && <Cancelling contest={contest} />}
    </Panel>
  );
  return [
    cautions,
    isSent ? onItsWay("Your acceptance is on its way.") : waiting,
    <Lineups contest={contest} />,
  ];
}
