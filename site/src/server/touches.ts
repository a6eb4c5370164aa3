// Which answers a block's events can change.

import { parseAddress } from "#play";
import { attempt } from "../lib/errors";
import type { Block, Change } from "./feed";

const CARDS = /transfer|offered|condition|prize|tournament|copied|restored|fought|match_settled/;
const ANY = /^/;

/** The types of event that touch a route. The first row that matches counts, and other routes never change. */
const TOUCHED_BY: [route: RegExp, type: RegExp][] = [
  [/rarity|rounds|tournaments.*cards/, /tournament/],
  [/^\/v1\/(cards|catalogue|market|win-rates)|worth|forge/, CARDS],
  [/duels/, /^duel_/],
  [/matches/, /^match_/],
  [/sales/, /sold/],
  [/ladder|seasons/, /^ladder_/],
  [/inbox/, /^(duel|match)_|ladder_fought|sold|prize|tournament/],
  [/leaderboard/, /fought|closed|match_settled/],
  [/requests|challenges|tournaments/, /^(requested|settled|refunded)/],
  [/deployment/, /copied/],
  [/accounts|activity|stats|quote|^\/play\/cards/, ANY],
];
/** These don't name every account that they concern. */
const UNSIGNED = /offered|condition|challenge|tournament|^settled|refunded/;

export function isTouched(route: string, params: Record<string, unknown>, change: Change): boolean {
  const types = TOUCHED_BY.find(([pattern]) => pattern.test(route))?.[1];
  if (!types || change.everything) return types !== undefined;
  // An account's worth depends on others' sales, and its place in a season on others' fights.
  const whose = /(worth|seasons)$/.test(route) ? null : (params.account ?? params.owner ?? params.address);
  const account = whose ? attempt(() => parseAddress(String(whose))).value : null;
  const isOfChain = route.startsWith("/play/");
  if (isOfChain && account && change.paid.includes(account)) return true;

  const subject = route.endsWith("fights/{id}") ? "request" : /(duel|match)e?s\/\{id\}/.exec(route)?.[1];
  const touches = (block: Block) => {
    const isNamed = !account || JSON.stringify(block).includes(account);
    const isAbout = (event: object) => !subject || Reflect.get(event, subject) === Number(params.id);
    return block.events.some(
      (event) =>
        types.test(event.type) && isAbout(event) && (isNamed || (!isOfChain && UNSIGNED.test(event.type))),
    );
  };
  return (isOfChain ? change.onChain : change.inIndex).some(touches);
}
