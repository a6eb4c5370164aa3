// The next tournament's pot, and the past ones.

import { potAfterDraw } from "#play";
import { fan } from "../cards";
import { attempt, count, draft, plural } from "../lib";
import { TypedPrice, isUnderWay, transact } from "../outbox";
import { type Schemas, can, deployment, unindexedEvents, useGet, useHasPassed } from "../server";
import { AmountInput, type Content, Facts, Page, Paged, Section, Table } from "../ui";
import { ask, button, empty, exactMoney, link, loaded, money, muted, parseTokens, say, when } from "../ui";
import { gabimonLink } from "./bouts";

export function TournamentsPage(): Content {
  const stats = useGet("/v1/stats", {});
  const payment = can("claiming_prizes")
    ? "Prizes stay on the card until they are claimed."
    : "The draw credits each prize to the card's holder.";
  const lead = say`Every Gabimon plays in every tournament, with nothing for its owner to do. ${payment}`;
  return (
    <Page title="Tournaments" lead={lead}>
      {loaded(stats, (stats) => (
        <Upcoming {...stats} />
      ))}
      <Section title="Past tournaments">
        <Paged route="/v1/tournaments" params={{ limit: 10 }} draw={results} />
      </Section>
    </Page>
  );
}

function Upcoming({ pot, next_draw_at, cards }: Schemas["Stats"]): Content {
  const latest = useGet("/v1/tournaments", { limit: 1 }).data?.items;
  const isIncluded = unindexedEvents.value.some((it) => it.type === "requested" && it.kind === "draw");
  const isStarted = isIncluded || isUnderWay({ type: "request_draw" }) || latest?.[0]?.status === "pending";
  const isDue = useHasPassed(next_draw_at);
  const [entrants, fee] = [cards.gabimon.minted, deployment().costs.draw];
  const { value: prizes, problem } = attempt(() => potAfterDraw(entrants, pot, fee));
  const timing = problem ?? (isDue ? "The draw is due." : ["The draw opens ", when(next_draw_at), "."]);
  const rest = prizes && [", which leaves ", money(prizes), " for prizes"];
  const start = prizes && button("Start the draw", () => confirmDraw(entrants, pot, prizes));
  return (
    <section class="panel banner gabimon">
      <div class="stack">
        <h2>The next pot</h2>
        <p class="jackpot">{money(pot)}</p>
        {muted(`${plural(entrants, "entrant")} so far. `, isStarted ? "A draw is under way." : timing)}
        {muted("A draw takes a fee of ", money(fee), " from the pot", rest, ".")}
        <div class="row">
          {link("/mint#gabimon", "Mint a Gabimon", "button primary")}
          {button("Sponsor the pot", () => ask("Sponsor the pot", <Gift />, "Sponsor", sponsor))}
          {latest && isDue && !isStarted && start}
        </div>
      </div>
      {fan("gabimon")}
    </section>
  );
}

function confirmDraw(entrants: number, pot: string, prizes: string): void {
  const terms = {
    Entrants: count(entrants),
    Pot: exactMoney(pot),
    "Fee, from the pot": exactMoney(deployment().costs.draw),
    "Left for prizes": exactMoney(prizes),
  };
  const content = [<Facts of={terms} />, muted("You pay only the chain's fee.")];
  ask("Start the draw", content, "Draw", (cancelled) => transact({ type: "request_draw" }, cancelled));
}

const gift = () => draft("sponsor.amount", "");

function Gift(): Content {
  return (
    <>
      <AmountInput label="Amount" {...gift()} />
      <TypedPrice typed={gift().value} terms={(amount) => [{ type: "sponsor", amount }, amount]} />
      {muted("It goes to the winners of coming tournaments, and can't be taken back.")}
    </>
  );
}

async function sponsor(cancelled: AbortSignal): Promise<void> {
  await transact({ type: "sponsor", amount: parseTokens(gift().value) }, cancelled);
  gift().onChange("");
}

function results(tournaments: Schemas["Tournament"][]): Content {
  const rules = link("/rules/gabimon", "How tournaments work", "button");
  if (tournaments.length === 0) return empty("No tournament has been played yet.", rules);
  const vacancy = (isPending: boolean) => (
    <span class="muted">{isPending ? "Being drawn…" : "Too few entrants"}</span>
  );
  const rows = tournaments.map(({ id, status, champion, entrants, pot, requested }) => [
    link(`/tournaments/${id}`, `Tournament #${id}`),
    champion ? gabimonLink(champion) : vacancy(status === "pending"),
    count(entrants),
    money(pot),
    when(requested.time),
  ]);
  return <Table columns={["Bracket", "Champion", "Entrants", "Pot", "When"]} rows={rows} />;
}
