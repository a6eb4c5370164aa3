// Offering several cards at one price, and withdrawing offers.

import { SignedIn } from "../accounts";
import { Picker, SET_CHOICES, asIncluded, badges } from "../cards";
import { draft, plural } from "../lib";
import { busyCards } from "../outbox";
import { type Card, useAll } from "../server";
import { type Content, Page, Panel, button, empty, link, loaded, notice } from "../ui";
import { listingBar, sell, stopSelling } from "./offers";

type Shelf = [title: string, Card[]];

const isOffered = ({ price }: Card) => price !== null;

const LEAD = "Offer several cards at one price, or take them off the market.";

export const SellPage = (): Content => (
  <Page title="Sell cards" lead={LEAD}>
    <SignedIn purpose="to sell cards">{({ address }) => <Stall owner={address} />}</SignedIn>
  </Page>
);

function Stall({ owner }: { owner: string }): Content {
  const query = useAll("/v1/cards", { owner, sort: "-id" });
  const owned = query.data?.map(asIncluded).filter((card) => card.owner === owner) ?? [];
  const busy = busyCards();
  const free = owned.filter(({ id }) => !busy.includes(id));
  const offered = free.filter(isOffered);

  const picks = () => draft(`sell.${owner}`, "");
  const pickedIds = () => picks().value.split(",").filter(Boolean).map(Number);
  const picked = pickedIds().flatMap((id) => free.find((card) => card.id === id) ?? []);
  function pick(cards: Card[], isOn: boolean): void {
    const ids = cards.map(({ id }) => id);
    picks().onChange(String([...pickedIds().filter((id) => !ids.includes(id)), ...(isOn ? ids : [])]));
  }

  function shelves(): Content {
    if (owned.length === 0)
      return empty("You have no cards to sell.", link("/mint", "Mint some", "button primary"));
    const unlisted = free.filter((card) => !isOffered(card));
    const ofSet = (set: string) => unlisted.filter((card) => card.set === set);
    const bySet = SET_CHOICES.map(([set, name]): Shelf => [name, ofSet(set)]);
    const all: Shelf[] = [["For sale", offered], ...bySet];
    const held = owned.length - free.length;
    const onPick = (card: Card, isOn: boolean) => pick([card], isOn);
    return [
      held > 0 && notice(`Not shown: ${plural(held, "card")} with a transaction on its way.`),
      <Picker shelves={all} picked={pickedIds()} onPick={onPick} footnote={badges} />,
    ];
  }
  const stopButton = (cards: Card[], which = plural(cards.length, "card")) =>
    cards.length > 0 && button(`Stop selling ${which}`, () => stopSelling(cards, () => pick(cards, false)));
  const chosen = plural(picked.length, "card");
  const sellButton = button(`Sell ${chosen}`, () => sell(picked, () => pick(picked, false)), "primary");
  return (
    <div class="workbench">
      <div class="stack wide">{loaded(query, shelves)}</div>
      <Panel title="Your choice">
        <p class="muted" role="status">
          {picked.length > 0 ? `${chosen} picked.` : "Pick cards on the shelves."}
        </p>
        {picked.length > 0 && !listingBar(picked) && sellButton}
        {stopButton(picked.filter(isOffered))}
        {stopButton(offered, "all")}
        {listingBar([...picked, ...offered])}
      </Panel>
    </div>
  );
}
