// The player's inbox. One answer has both what waits for them and the first page of their results.

import { resultOf, tellResult } from "../activity/results";
import { type Answer, useGet } from "../server";
import { type Content, Paged, Panel, line, list, when } from "../ui";

export type Inbox = Answer<typeof ROUTE>;

const ROUTE = "/v1/accounts/{address}/inbox";
const PAGE_SIZE = 6;

export const useInbox = (address: string): Inbox | undefined =>
  useGet(ROUTE, { address, limit: PAGE_SIZE }).data;

export function OwnResults({ address }: { address: string }): Content {
  if (!useInbox(address)?.items.length) return null;
  return (
    <Panel title="Your results">
      <Paged route={ROUTE} params={{ address, limit: PAGE_SIZE }} draw={lines} />
    </Panel>
  );
}

function lines(items: Inbox["items"]): Content {
  const told = items.map((it) =>
    line(tellResult(resultOf(it)), <small>{when(it.event.time)}</small>, it.event.id),
  );
  return list("lines feed", told);
}
