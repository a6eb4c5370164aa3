// Pages, sections, tables and other frames that many features share.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { term } from "./terms";
import type { Children, Content } from "./text";

type Titled = Children & { title: string; class?: string };

/** On a phone, a table with more columns shows each row as a block of labelled values. */
const MOST_NARROW_COLUMNS = 4;

export const pageTitle = signal("");

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    pageTitle.value = title;
    return () => void (pageTitle.peek() === title && (pageTitle.value = ""));
  }, [title]);
}

/** The title also names the browser's tab. */
export function Page({
  title,
  lead,
  actions,
  children,
}: Titled & { lead?: Content; actions?: Content }): Content {
  useTitle(title);
  const heading = <div class="heading">{[<h1>{title}</h1>, lead && <p>{lead}</p>]}</div>;
  return [<header class="spread">{[heading, actions && row(actions)]}</header>, children];
}

export function Section({ title, class: style = "", children }: Titled): Content {
  return (
    <section class={`stack ${style}`} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export const Panel = (props: Titled): Content => <Section {...props} class={`panel ${props.class ?? ""}`} />;

export const row = (...parts: Content[]): Content => <div class="row">{parts}</div>;

export function list(style: string, items: Content, label?: string): Content {
  return (
    <ul class={style} aria-label={label}>
      {items}
    </ul>
  );
}

/** A line of a list: what it says, and something at its end. */
export function line(text: Content, aside: Content, key?: string | number): Content {
  return (
    <li class="spread" key={key}>
      {[<span>{text}</span>, aside]}
    </li>
  );
}

/** `share` is from 0 to 1. */
export function bar(share: number, style = ""): Content {
  return <span class={`bar ${style}`} style={{ "--share": Math.min(share, 1) }} />;
}

/** A line of a bar chart. */
export function barLine(name: Content, gauge: Content, reading: string, title?: string): Content {
  return <li title={title}>{[<span>{name}</span>, gauge, <span>{reading}</span>]}</li>;
}

/** Named values, as lines or as `large` tiles. Those that are null or undefined are left out. */
export function Facts({ of, large }: { of: Record<string, Content>; large?: boolean }): Content {
  const known = Object.entries(of).filter(([, value]) => value !== null && value !== undefined);
  const facts = known.map(([name, value]) => (
    <div key={name}>{[<dt>{term(name)}</dt>, <dd>{value}</dd>]}</div>
  ));
  return <dl class={large ? "figures" : "facts"}>{facts}</dl>;
}

export function Table({ columns, rows }: { columns: string[]; rows: Content[][] }): Content {
  const head = (
    <tr>
      {columns.map((name) => (
        <th scope="col">{term(name)}</th>
      ))}
    </tr>
  );
  const cell = (content: Content, column: number) => <td data-label={columns[column]}>{content}</td>;
  const body = rows.map((cells) => <tr>{cells.map(cell)}</tr>);
  return (
    <div class="panel scrolls">
      <table class={columns.length > MOST_NARROW_COLUMNS ? "broad" : "narrow"}>
        <thead>{head}</thead>
        <tbody>{body}</tbody>
      </table>
    </div>
  );
}
