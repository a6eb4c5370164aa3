// Amounts. In the contract's unit they have 18 decimals, and are strings or bigints.

import { formatAmount, parseAmount } from "#play";
import { count } from "../lib/format";
import { config } from "../server/game";
import type { Content } from "./text";

export type Amount = string | bigint;

const DECIMALS = 18;

/** Reads a typed amount, and refuses one that the chain could not pay. */
export const parseTokens = (text: string): string =>
  parseAmount(text, config().token.symbol, config().token.decimals);

export function exactMoney(amount: Amount): string {
  const tokens = formatAmount(String(amount)).replace(/^\d+/, (whole) => count(BigInt(whole)));
  return `${tokens} ${config().token.symbol}`;
}

/** Cut to four decimals (fewer if it is large, and more if it is tiny), and marked with "≈" if that lost any. */
export function money(amount: Amount): Content {
  const digits = String(amount).length;
  const dropped = Math.min(DECIMALS, Math.max(DECIMALS - 4, digits - 6), Math.max(0, digits - 2));
  const lost = BigInt(amount) % 10n ** BigInt(dropped);
  const text = `${lost ? "≈" : ""}${exactMoney(BigInt(amount) - lost)}`;
  return (
    <span class="money" title={exactMoney(amount)} translate={false}>
      {text}
    </span>
  );
}
