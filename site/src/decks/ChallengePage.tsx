// A fight against wild monsters.

import { levelAfterWin } from "#play";
import { me, player, playerLabel } from "../accounts";
import { cardName } from "../cards";
import { Lineup } from "../contests/Lineups";
import { REFUNDED, ResultWait, useRequest } from "../outbox";
import { Replay } from "../replay/Replay";
import { type Schemas, type Slot, useGet } from "../server";
import { type Content, Page, link, loaded, notice, say, seedNote } from "../ui";

export function ChallengePage({ id }: { id: string }): Content {
  return loaded(useGet("/v1/challenges/{id}", { id: Number(id) }), (it) => (
    <Challenge key={id} indexed={it} />
  ));
}

function Challenge({ indexed }: { indexed: Schemas["ChallengeInFull"] }): Content {
  const { id, account, status } = indexed;
  const request = useRequest(status === "pending" ? id : null);
  const ahead = request?.status === "settled" ? request.result : null;
  const { lineup, replay, seed } = { ...indexed, ...ahead?.challenge, seed: indexed.seed ?? ahead?.seed };
  const isOwn = account === me.value?.address;
  const wait = [status, request?.status].includes("refunded") ? (
    notice(REFUNDED)
  ) : (
    <ResultWait of={request} />
  );
  const sides = { lineups: [lineup, []], names: [playerLabel(account), "The wild"] };
  const spoils = replay?.winner === 0 && lineup.map(rise).join(" ");
  const lead = say`${isOwn ? "You take" : [player(account), " takes"]} on the Battle Center.`;
  return (
    <Page title={`Challenge #${id}`} actions={link("/decks", "Challenge again", "button")} lead={lead}>
      {replay ? (
        <Replay kind="challenge" replay={replay} {...sides} mine={isOwn ? 0 : null} spoils={spoils} />
      ) : (
        wait
      )}
      <Lineup title="The deck" owner={account} slots={lineup} />
      {seedNote(seed)}
    </Page>
  );
}

function rise({ card }: Slot): string {
  const level = levelAfterWin(card.encoded);
  const isAtTheTop = "level" in card && card.level === level;
  return `${cardName(card)} ${isAtTheTop ? "is at the top level," : "rises to level"} ${level}.`;
}
