// The three packs.

import { SignedIn } from "../accounts";
import { SETS, SET_NAMES, fan } from "../cards";
import { count, draft, duration } from "../lib";
import { NoPrice, Price, transact } from "../outbox";
import { type Schemas, type SetName, deployment, useGet } from "../server";
import { type Content, Form, Input, Page, bar, link, loaded, muted, say, term } from "../ui";

const MOST_CARDS = 20;

export function MintPage(): Content {
  const stats = useGet("/v1/stats", {});
  const delay = duration(Math.max(1, deployment().settings.delay));
  const lead = say`Pay now, and a public randomness beacon picks your cards about ${delay} later. Nobody can peek or choose. Each price includes a ${term("settlement fee")}.`;
  return (
    <Page title="Mint" lead={lead}>
      <SignedIn purpose="to mint cards">{() => null}</SignedIn>
      <div class="packs">
        {SET_NAMES.map((set) => (
          <Pack set={set} stats={stats.data} />
        ))}
      </div>
      {loaded(stats, () => null)}
    </Page>
  );
}

function Pack({ set, stats }: { set: SetName; stats?: Schemas["Stats"] }): Content {
  const { title, pitch } = SETS[set];
  const { mint_base, mint_per_card } = deployment().costs;
  const typed = draft(`mint.${set}`, "5");
  const order = { type: "mint", set, count: Number(typed.value) } as const;
  const price =
    Number.isInteger(order.count) && order.count >= 1 && order.count <= MOST_CARDS ? (
      <Price action={order} listed={BigInt(mint_base) + BigInt(order.count) * BigInt(mint_per_card[set])} />
    ) : (
      <NoPrice reason={`1 to ${MOST_CARDS} cards`} />
    );
  const mint = () => transact(order);
  return (
    <Form
      class={`panel stack pack ${set}`}
      id={set}
      aria-label={title}
      submit={`Mint ${title}`}
      onSubmit={mint}
    >
      {fan(set)}
      <h2>{title}</h2>
      {muted(pitch)}
      <div class="supply">{stats && supply(set, stats)}</div>
      <div class="spread">
        <Input label="How many" type="number" min={1} max={MOST_CARDS} required {...typed} />
        {price}
      </div>
    </Form>
  );
}

function supply(set: SetName, { cards }: Schemas["Stats"]): Content[] {
  const { minted, burned, supply: most } = cards[set];
  const left = most - minted + burned;
  const soldOut = ["Sold out. ", link(`/market?set=${set}`, "Buy from other players")];
  return [bar(left / most), <small>{left > 0 ? `${count(left)} of ${count(most)} left` : soldOut}</small>];
}
