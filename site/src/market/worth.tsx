// What an account's cards might fetch.

import { count, keep, kept, plural, words } from "../lib";
import { type Schemas, useGet } from "../server";
import { type Content, Panel, line, link, loaded, money, muted } from "../ui";

export function Worth({ address }: { address: string }): Content {
  const worth = useGet("/v1/accounts/{address}/worth", { address });
  return <Panel title="Worth">{loaded(worth, valuation)}</Panel>;
}

function valuation({ estimate, cards, valued, method, groups }: Schemas["Worth"]): Content {
  if (estimate === null)
    return muted("There is no estimate until cards like these are sold, or offered by others.");
  return (
    <>
      <p>{["About ", <b>{money(estimate)}</b>, `, for ${count(valued)} of ${plural(cards, "card")}.`]}</p>
      <details open={kept("worth")} onToggle={({ currentTarget }) => keep("worth", currentTarget.open)}>
        <summary>How it was estimated</summary>
        <div class="stack">
          {muted(method)}
          <ul class="lines feed">{groups.map(groupLine)}</ul>
        </div>
      </details>
    </>
  );
}

function groupLine({ like, cards, each, basis, sales }: Schemas["PeerGroup"]): Content {
  const traits = [...new URLSearchParams(like)].filter(([, value]) => value !== "false" && value !== "none");
  const name = traits.map(([trait, value]) => words(value === "true" ? trait : value)).join(" · ");
  const source = basis === "sales" ? `from ${plural(sales, "sale")}` : "from the cheapest offer";
  const price = each !== null && <small>{[money(each), ` each, ${source}`]}</small>;
  return price && line([`${count(cards)} × `, link(`/cards?${like}`, name)], price);
}
