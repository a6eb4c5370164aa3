// The controls of a list of cards. Each change is a step of the history.

import { formatAmount } from "#play";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SET_NAMES, SET_TRAITS } from "../cards";
import { attempt, kept, navigate, valueName, withSearch, words } from "../lib";
import { type SetName, config, useGet } from "../server";
import { type Choices, type Content, Input, Select, TYPING_PAUSE_MS, Tabs } from "../ui";
import { button, empty, link, parseTokens, row } from "../ui";
import { type Filters, reversedRange } from "./filters";

type BySet<T> = Partial<Record<SetName | "all", T>>;
type Flag = [name: string, value: string, label: string];
/** What a list offers. */
export type Controls = { sets: Choices; sorts: BySet<Choices>; ranges: BySet<string[]>; flags: Flag[] };

export const STAT_SORTS: Record<SetName, Choices> = {
  natomon: Object.entries({ "-fame": "Most fame", "-hp": "Most HP", "-armor": "Most armor" }),
  elemental: Object.entries({ "-hp": "Most HP", "-attack_hundredths": "Most attack" }),
  gabimon: Object.entries({ "-bonus": "Highest bonus", number: "Number" }),
};

/** They mean the same in every set, so a change of set keeps them. */
const SHARED = ["owner", "q", "min_price", "max_price", "since", "until"];
/** On a narrower screen, open filters would push every card out of sight. */
const WIDE = "(width >= 40rem)";

/** An empty value takes a filter away. All the changes that are `typedIn` one field are one step. */
function change(changes: Filters, typedIn?: string): void {
  const query = new URLSearchParams(location.search);
  if (Object.entries(changes).every(([name, value]) => (query.get(name) ?? "") === value)) return;
  const replace = typedIn !== undefined && typedIn === kept("typedIn");
  navigate(withSearch({ ...changes, page: "", cursor: "" }), { replace, kept: { typedIn } });
}

const clearButton = (style?: string) => button("Clear filters", () => navigate(location.pathname), style);

/** Stands in for an empty list. */
export function noMatch(filters: Filters): Content {
  if (Object.keys(filters).length === 0) return empty("No cards yet.", link("/mint", "Mint some", "button"));
  const reversed = reversedRange(filters);
  const reason = reversed && `The range of ${words(reversed)} is reversed: From is above To.`;
  return empty(reason ?? "No card matches.", clearButton());
}

export function FilterPanel({ filters, controls }: { filters: Filters; controls: Controls }): Content {
  const set = SET_NAMES.find((name) => name === filters.set);
  const tallies = useGet("/v1/stats", set ? {} : null).data?.traits ?? [];
  const traits = set ? SET_TRAITS[set] : [];
  const ranges = [...(controls.ranges[set as SetName] ?? []), ...(controls.ranges.all ?? [])];
  const sorts = [...(controls.sorts.all ?? []), ...(controls.sorts[set as SetName] ?? [])];
  const isOn = ([name, value]: Flag) => filters[name] === value;

  function changeSet(set: string): void {
    const lasting = [...SHARED, ...controls.flags.map(([name]) => name)];
    const dropped = Object.keys(filters).filter((name) => !lasting.includes(name));
    change({ ...Object.fromEntries(dropped.map((name) => [name, ""])), set });
  }
  function chooser(name: string, choices: Choices): Content {
    const bound = { value: filters[name] ?? "", onChange: (value: string) => change({ [name]: value }) };
    return <Select key={name} label={words(name)} choices={choices} {...bound} />;
  }
  function traitChooser(name: string): Content {
    const rows = tallies.filter((row) => row.set === set && row.trait === name);
    return chooser(name, [["", "Any"], ...rows.map((row) => [String(row.value), valueName(row)] as const)]);
  }
  function flagBox(flag: Flag): Content {
    const toggle = () => change({ [flag[0]]: isOn(flag) ? "" : flag[1] });
    const box = <input type="checkbox" checked={isOn(flag)} onChange={toggle} />;
    return <label class="row">{[box, flag[2]]}</label>;
  }

  const finer = [...traits, ...ranges.flatMap((name) => [`min_${name}`, `max_${name}`])];
  const ticked = controls.flags.filter(isOn).map(([name]) => name);
  const controlled = ["sort", "q", set && "set", ...finer, ...ticked];
  const others = Object.keys(filters).filter((name) => !controlled.includes(name));
  const chip = (name: string) =>
    button(`${name}: ${filters[name]} ✕`, () => change({ [name]: "" }), "small chip");
  const rangeFields = ranges.map((name) => <Range key={name} name={name} filters={filters} />);
  const fields = [...traits.map(traitChooser), ...rangeFields];
  const isUsed = finer.some((name) => name in filters);
  const [search] = useTyped("q", filters);
  return (
    <search class="panel stack">
      <div class="spread">
        <Tabs label="Set" choices={controls.sets} value={set ?? ""} onChange={changeSet} />
        <div class="spread">{controls.flags.map(flagBox)}</div>
      </div>
      <div class="fields">
        <Input type="search" label="Search" placeholder="Name or #id" maxLength={50} {...search} />
        {chooser("sort", sorts)}
      </div>
      {fields.length > 0 && <Finer key={set} fields={fields} isUsed={isUsed} />}
      {Object.keys(filters).length > 0 && row(others.map(chip), clearButton("small"))}
    </search>
  );
}

function Finer({ fields, isUsed }: { fields: Content[]; isUsed: boolean }): Content {
  // Emptying the last field must not fold it away from under the pointer.
  const isOpen = useRef(matchMedia(WIDE).matches);
  return (
    <details open={(isOpen.current ||= isUsed)}>
      <summary>Filters</summary>
      <div class="fields">{fields}</div>
    </details>
  );
}

function Range({ name, filters }: { name: string; filters: Filters }): Content {
  const isPrice = name === "price";
  const [read, show] = isPrice ? [parseTokens, formatAmount] : [wholeNumber];
  const [from, fromProblem] = useTyped(`min_${name}`, filters, read, show);
  const [to, toProblem] = useTyped(`max_${name}`, filters, read, show);
  const alike = { bare: true, inputMode: isPrice ? "decimal" : "numeric" };
  return (
    <fieldset class="range">
      <legend>{isPrice ? `Price (${config().token.symbol})` : words(name)}</legend>
      <div>
        <Input label={`${words(name)} from`} placeholder="From" {...alike} {...from} />
        <Input label={`${words(name)} to`} placeholder="To" {...alike} {...to} />
      </div>
      <small class="bad" role="alert">
        {fromProblem ?? toProblem}
      </small>
    </fieldset>
  );
}

const asItIs = (text: string) => text;

function wholeNumber(text: string): string {
  if (!/^\d{1,9}$/.test(text)) throw new Error("Give a whole number.");
  return text;
}

/** Ties a field to a filter, which takes the text when typing pauses. `read` throws if it can't. */
function useTyped(name: string, filters: Filters, read = asItIs, show = asItIs) {
  const value = filters[name] ?? "";
  const [typed, setTyped] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const reading = attempt(() => (typed?.trim() ? read(typed.trim()) : ""));
  useLayoutEffect(() => {
    function commit(): void {
      setProblem(reading.problem);
      if (typed !== null && reading.value !== null) change({ [name]: reading.value }, name);
    }
    const timer = setTimeout(commit, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  // Back, or "Clear filters", has changed the filter.
  useLayoutEffect(() => void (value !== reading.value && setTyped(null)), [value]);
  const text = typed ?? (value && (attempt(() => show(value)).value ?? value));
  return [{ value: text, onChange: setTyped }, problem] as const;
}
