// What an action takes from the player's balance in all.

import { actionFacts } from "#play";
import { useQuery } from "@tanstack/preact-query";
import { me } from "../accounts";
import { attempt } from "../lib";
import { type Action, post } from "../server";
import { type Amount, type Content, money, parseTokens, usePaused } from "../ui";
import { repeatsOf } from "./under-way";

type Terms = (amount: string) => [action: Action | null, listed: Amount];

const total = (amount: Content, remark: string) => (
  <div class="total" role="group" aria-label="Price">
    {amount}
    <small>{remark}</small>
  </div>
);

/** Whether the player has sent an action that can be done only once, so that its dry run would be refused. */
const isSpent = (action: Action) => !actionFacts(action).is_repeatable && repeatsOf(action).length > 0;

/**
 * `listed` is what the contract takes. Only a dry run knows the chain's fee, so until one succeeds the
 * fee is said to be extra. It is run again when the account's funds change. The server sees `action`.
 */
export function Price({ action, listed }: { action: Action | null; listed: Amount }): Content {
  const order = action && me.value && { account: me.value.ss58, action };
  const isSteady = usePaused(JSON.stringify(order)) === JSON.stringify(order);
  const queryFn = () => order && post("/play/quote", order);
  const isWanted = () => isSteady && !!order && !isSpent(order.action);
  // A query follows the feed for a frame after its price has gone, so it asks `isWanted` again each time.
  const enabled = isWanted() && isWanted;
  const quote = useQuery({ queryKey: ["/play/quote", order ?? {}], queryFn, enabled });
  return quote.isSuccess && quote.data
    ? total(money(BigInt(listed) + BigInt(quote.data.fee)), "at most, with the chain's fee")
    : total(money(listed), "plus the chain's fee");
}

export const NoPrice = ({ reason }: { reason: string }): Content => total(null, reason);

/** For an action that takes an amount which is being typed. */
export function TypedPrice(props: { typed: string; terms: Terms }): Content {
  const { value, problem } = attempt(() => props.terms(parseTokens(props.typed)));
  return problem === null ? <Price action={value[0]} listed={value[1]} /> : <NoPrice reason={problem} />;
}
