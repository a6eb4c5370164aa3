// One card: its face, what can be done with it, its stats, DNA, rarity and history.

import { player } from "../accounts";
import { Activity } from "../activity/Activity";
import { Tickets } from "../contests/Tickets";
import { Sales } from "../market/sales";
import { type Card, type Contest, type Traits, can, deployment, useGet } from "../server";
import { type Content, Facts, Page, Paged, Panel, Section } from "../ui";
import { code, empty, loaded, muted, onItsWay, pending } from "../ui";
import { Dna } from "./Dna";
import { cardName, face, setTag, summary } from "./faces";
import { Ownership } from "./Ownership";
import { rarity, statsOf } from "./stats";

const IMPORTING =
  "This card is an ERC-721 token. To see it in an Ethereum wallet that holds it, add this chain there, choose to import an NFT, and enter these.";

export function CardPage({ id }: { id: string }): Content {
  const indexed = useGet("/v1/cards/{id}", { id: Number(id) });
  const isMissing = !indexed.data && indexed.errorUpdateCount > 0;
  const included = useGet("/play/cards", isMissing ? { ids: [Number(id)] } : null);
  const [card, arriving] = [indexed.data, included.data?.items.at(0)];
  if (card) return cardFrame(card, <Details key={id} card={card} />);
  if (!arriving) return pending(included.isLoading ? included : indexed);
  return cardFrame(arriving, onItsWay("This card is on its way to ", player(arriving.owner), "."));
}

function cardFrame(card: Traits, details: Content): Content {
  return (
    <div class={`card-page ${card.set}`}>
      <div class="showcase" onPointerMove={leanToPointer}>
        {face(card, cardName(card))}
      </div>
      <div class="stack wide">
        <Page title={cardName(card)} lead={[setTag(card.set), " ", summary(card)]}>
          {details}
        </Page>
      </div>
    </div>
  );
}

function leanToPointer(event: PointerEvent & { currentTarget: HTMLElement }): void {
  const { currentTarget: frame, clientX, clientY } = event;
  const { left, top, width, height } = frame.getBoundingClientRect();
  frame.style.setProperty("--x", String((clientX - left) / width - 0.5));
  frame.style.setProperty("--y", String((clientY - top) / height - 0.5));
}

function Details({ card }: { card: Card }): Content {
  const { id } = card;
  const token = { Contract: code(deployment().contract, "whole"), "Token ID": code(id, "whole") };
  const wallet = <Panel title="In a wallet">{[muted(IMPORTING), <Facts of={token} />]}</Panel>;
  const [tickets, none] = [(of: Contest[]) => <Tickets of={of} />, empty("It has played in no match.")];
  return (
    <>
      <Ownership indexed={card} />
      <Panel title="Stats">
        <Facts of={statsOf(card)} />
      </Panel>
      {card.set === "natomon" && <Dna height={card.height} />}
      <Panel title="Rarity">{loaded(useGet("/v1/cards/{id}/rarity", { id }), rarity)}</Panel>
      <Panel title="Sales of cards like it">
        <Sales params={{ like: id }} whenEmpty="No card like it has been sold yet." />
      </Panel>
      {can("token_uris") && !card.burned && wallet}
      {card.set === "natomon" && can("matches") && (
        <Section title="Matches">
          <Paged route="/v1/matches" params={{ card: id, limit: 4 }} draw={tickets} none={none} />
        </Section>
      )}
      <Panel title="History">
        <Activity params={{ card: [id] }} />
      </Panel>
    </>
  );
}
