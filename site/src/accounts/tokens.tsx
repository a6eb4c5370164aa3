// An account's funds, and how it gets test tokens.

import { signal } from "@preact/signals";
import { count, until } from "../lib";
import { type Query, type Schemas, config, get, onChange, post, refresh, useGet } from "../server";
import { type Content, CopyBox, NEW_TAB, Panel, announce, button, exactMoney, link, row } from "../ui";

const ARRIVAL_MS = 45_000;

/** Both amounts are from one block, so a withdrawal is in one of them and never in both. */
export function useFunds(account: { ss58: string } | null): Query<Schemas["Funds"]> {
  return useGet("/play/accounts/{address}", account && { address: account.ss58 });
}

export const TokensPanel = ({ ss58 }: { ss58: string }): Content => (
  <Panel title="Get more tokens" class="refill">
    <TokenSources ss58={ss58} />
  </Panel>
);

export function TokenSources({ ss58 }: { ss58: string }): Content {
  const { has_faucet, public_faucet } = config();
  const faucet = useGet("/play/faucet", has_faucet ? {} : null).data;
  const gives = faucet && !faucet.empty && faucet.left_today > 0;
  const refusal = `This site's faucet ${faucet?.empty ? "is empty" : "has given all that it may today"}.`;
  const elsewhere = public_faucet && link(public_faucet, "the public faucet", "", NEW_TAB);
  return (
    <div class="stack">
      {gives ? dripOffer(ss58, faucet) : faucet && <p class="bad">{refusal}</p>}
      <p>
        {gives ? "Or give" : "Give"} your address to {elsewhere && [elsewhere, " or "]}a friend who has some.
      </p>
      <CopyBox label="Your address" text={ss58} noun="address" />
    </div>
  );
}

function dripOffer(ss58: string, faucet: Schemas["FaucetState"]): Content {
  const [account, network, all] = [faucet.per_account, faucet.per_client, faucet.per_day].map(count);
  const limits = `Each day: ${account} for an account, ${network} for a network, ${all} in all.`;
  return row(
    button(`Get ${exactMoney(faucet.amount)}`, () => drip(ss58)),
    <small>{limits}</small>,
  );
}

/** Returns once the tokens can be spent. */
async function drip(account: string): Promise<void> {
  const funds = () => get("/play/accounts/{address}", { address: account });
  const before = await funds();
  const hasArrived = signal(false);
  const stop = onChange(async ({ everything, paid }) => {
    const after = (everything || paid.includes(before.address)) && (await funds().catch(() => null));
    if (after && BigInt(after.balance) > BigInt(before.balance)) hasArrived.value = true;
  });
  try {
    await post("/play/faucet/drips", { account });
    await until(() => hasArrived.value, ARRIVAL_MS);
  } finally {
    stop();
    void refresh((route) => route === "/play/faucet");
  }
  if (!hasArrived.value) throw new Error("The tokens have not arrived yet. It is safe to ask again.");
  announce("Your tokens have arrived.");
}
