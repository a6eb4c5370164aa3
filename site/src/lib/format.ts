// Numbers, names and times as people read them.

/** A date formatter is slow to make, so there is one, made when the first date is shown. */
let dates: Intl.DateTimeFormat | undefined;
const UNITS = ["d", "h", "min", "s"];
const SPELLINGS = new Map(Object.entries({ hp: "HP", true: "Yes", false: "No" }));

export const count = (value: number | bigint): string => value.toLocaleString("en");
export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
export const signed = (value: number): string => (value > 0 ? `+${value}` : `${value}`.replace("-", "−"));
export const listed = (names: string[]): string => new Intl.ListFormat("en").format(names);
export const abbreviate = (hex: string): string => `${hex.slice(0, 6)}…${hex.slice(-4)}`;

/** `share` is from 0 to 1. Nearly none and nearly all get more digits, or they would read as none and all. */
export function percent(share: number): string {
  const fromEnd = Math.min(share, (1 - share) * 10);
  return `${(share * 100).toFixed(fromEnd <= 0 || fromEnd >= 0.0995 ? 0 : fromEnd < 0.01 ? 2 : 1)}%`;
}

/** `crit_chance` becomes "Crit chance". */
export function words(name: string): string {
  return SPELLINGS.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function toHex(bytes: Uint8Array): string {
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The two largest units of a span, such as "3 h 20 min". */
export function duration(seconds: number): string {
  const amounts = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const largest = amounts.findIndex((amount) => amount > 0);
  const parts = amounts.map((amount, place) => amount > 0 && `${amount} ${UNITS[place]}`);
  const shown = parts.slice(largest, largest + 2).filter(Boolean);
  return shown.join(" ") || "0 s";
}

/** `time` is in Unix seconds. */
export function date(time: number): string {
  dates ??= new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  return dates.format(time * 1000);
}

export function record({ wins, losses, draws }: Record<"wins" | "losses" | "draws", number>): string {
  return `${wins} won · ${losses} lost${draws ? ` · ${draws} drawn` : ""}`;
}

/** What a row of a trait is called: a species has a label, and other values are their own names. */
export function valueName({ value, label }: { value: unknown; label?: string | null }): string {
  return label ?? words(String(value));
}
