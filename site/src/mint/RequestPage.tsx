// A request in the queue. For a mint or a craft, the cards wait face down and then turn over.

import { useLayoutEffect, useRef } from "preact/hooks";
import { player } from "../accounts";
import { SETS, caption, cardBack, face } from "../cards";
import { hasLadder, ladderPath } from "../ladder/sets";
import { navigate, plural, words } from "../lib";
import { REFUNDED, ResultWait } from "../outbox";
import type { Schemas, SetName, Traits } from "../server";
import { indexedThrough, outageAmong, unindexedEvents, useGet } from "../server";
import { type Content, Page, link, list, notice, pending, row, seedNote } from "../ui";

type Work = Partial<Pick<Schemas["PendingRequest"], "kind" | "account" | "set" | "count">>;

/** However large the pack, the last card turns within this time. */
const REVEAL_SECONDS = 3;

export function RequestPage(props: { id: string }): Content {
  const id = Number(props.id);
  const onChain = useGet("/play/requests/{id}", { id });
  const queued = onChain.data ?? null;
  const early = queued?.status === "settled" ? queued.result : null;
  // The chain forgets what a request was for once it is settled, and the index may not know yet.
  const work = useRef<Work>({});
  const events = unindexedEvents.value;
  const asked = events.filter((it) => it.type === "requested").find((it) => it.request === id);
  const isOnlyInIndex = queued && queued.status !== "pending" && !asked;
  const needsIndex = isOnlyInIndex || onChain.failureReason || outageAmong("node");
  const inIndex = useGet("/v1/requests/{id}", needsIndex ? { id } : null);
  const indexed = inIndex.data;
  work.current = indexed ?? (queued?.status === "pending" ? queued : { ...asked, ...work.current });
  const made = useCards(early ? [] : (indexed?.cards ?? []));
  const isLadders = work.current.kind === "ladder" || Boolean(early?.ladder);
  useLayoutEffect(() => void (isLadders && navigate(`/ladder/${id}`, { replace: true })), [isLadders]);
  if (!queued && !indexed) return pending(needsIndex ? inIndex : onChain);

  const cards = early?.cards ?? made;
  const { kind, account, count, set = cards[0]?.set } = work.current;
  const isRefunded = queued?.status === "refunded" || indexed?.status === "refunded";
  const isSettled = early || (indexed?.status === "settled" && cards.length === indexed.cards.length);
  const pages = Object.entries({
    duels: early?.duel?.id ?? indexed?.duel,
    challenges: early?.challenge || kind === "challenge" ? id : null,
    tournaments: early?.tournament?.id ?? indexed?.tournament,
  });
  const path = isSettled && pages.find(([, id]) => typeof id === "number")?.join("/");
  const wait = [<ResultWait of={queued} />, set && faceDown(set, count ?? 1)];
  const lead = [`Request #${id}`, account && [", by ", player(account)]];
  return (
    <Page title={kind === "mint" && set ? `${SETS[set].title} pack` : words(kind ?? "request")} lead={lead}>
      {isRefunded ? notice(REFUNDED) : !isSettled && wait}
      {path && row(link(`/${path}`, "See the result", "button primary"))}
      {cards.length > 0 && <Revealed cards={cards} block={early?.block ?? 0} kind={kind} />}
      {seedNote(early?.seed ?? indexed?.seed)}
    </Page>
  );
}

/** The cards with these ids, burned or not, once all are known. */
function useCards(ids: number[]): Traits[] {
  const living = useGet("/v1/cards", ids.length > 0 ? { ids } : null).data?.items;
  const burned = useGet("/v1/cards", ids.length > 0 ? { ids, burned: true } : null).data?.items;
  return living && burned ? [...living, ...burned].sort((a, b) => a.id - b.id) : [];
}

function faceDown(set: SetName, length: number): Content {
  const place = (_: unknown, index: number) => (
    <li class="waiting" style={{ "--delay": `${index * -0.3}s` }}>
      {cardBack()}
    </li>
  );
  return list(`reveal ${set}`, Array.from({ length }, place), "Face-down cards");
}

/** The cards have pages once the index has `block`. */
function Revealed({ cards, block, kind }: { cards: Traits[]; block: number; kind: Work["kind"] }): Content {
  const [{ set }] = cards;
  const isListed = indexedThrough.value >= block;
  const step = Math.min(0.45, REVEAL_SECONDS / cards.length);
  const place = (card: Traits, index: number) => (
    <li key={card.id} class={`revealed ${lustre(card)}`} style={{ "--delay": `${0.3 + index * step}s` }}>
      <a class="tile" href={isListed ? `/cards/${card.id}` : undefined}>
        <span class="turning">{[face(card), cardBack()]}</span>
        {caption(card)}
      </a>
    </li>
  );
  const moment = outageAmong("indexer") ? "the indexer catches up" : "its block is final";
  const note = isListed ? "" : ` The result is certain, and the collection will show it once ${moment}.`;
  const isCrafted = kind === "fuse" || kind === "evolve";
  const ladder =
    !isCrafted && hasLadder(set) && link(ladderPath(set), "Fight on the ladder", "button primary");
  const [href, text] = isCrafted ? ["/forge", "Back to the forge"] : [`/mint#${set}`, "Open another pack"];
  const again = link(href, text, ladder ? "button" : "button primary");
  return (
    <>
      {list(`reveal ${set}`, cards.map(place), "New cards")}
      <div class="spread">
        <p role="status">{`${plural(cards.length, "new card")} revealed.${note}`}</p>
        {row(ladder, link(`/decks?set=${set}`, "Build a deck", "button"), again)}
      </div>
    </>
  );
}

function lustre(card: Traits): string {
  const traits: unknown[] = "versions" in card ? card.versions : ["tier" in card ? card.tier : card.rarity];
  if (traits.includes("legendary") || traits.includes("shiny")) return "radiant";
  return traits.includes("rare") || traits.includes("epic") ? "gleaming" : "";
}
