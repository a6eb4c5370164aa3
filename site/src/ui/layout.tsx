// Headings, sections, tables and other frames that many pages share.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { term } from "./terms";

export type Content = ComponentChildren;
export type Children = { children?: Content };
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

/** A page's title, which also names the browser's tab. The children are its lead. */
export function Heading({ title, actions, children }: Titled & { actions?: Content }): VNode {
  useTitle(title);
  return (
    <header class="spread">
      <div class="heading">
        <h1>{title}</h1>
        {children && <p>{children}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </header>
  );
}

export function Section({ title, class: style = "", children }: Titled): VNode {
  return (
    <section class={`stack ${style}`} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export const Panel = (props: Titled): VNode => <Section {...props} class={`panel ${props.class ?? ""}`} />;

export const link = (href: string, text: Content, style?: string): VNode => (
  <a href={href} class={style}>
    {text}
  </a>
);
export const muted = (...text: Content[]): VNode => <p class="muted">{text}</p>;
export const detail = (text: Content): VNode => <small class="detail">{text}</small>;
export const tag = (text: string, style = ""): VNode => <span class={`tag ${style}`}>{text}</span>;

/** A template whose values may be links or amounts: say`${player(it)} won ${money(prize)}`. */
export function say(texts: TemplateStringsArray, ...values: Content[]): Content[] {
  return texts.flatMap((text, index) => [text, values[index]]);
}

/** `share` is from 0 to 1. */
export function bar(share: number, style = ""): VNode {
  return <span class={`bar ${style}`} style={{ "--share": Math.min(share, 1) }} />;
}

/** A browser's translator would change addresses, hashes, decks and commands. */
export const code = (text: Content, style?: string): VNode => (
  <code class={style} translate={false}>
    {text}
  </code>
);

/** Named values, as lines or as `large` tiles. Those that are null or undefined are left out. */
export function Facts({ of, large }: { of: Record<string, Content>; large?: boolean }): VNode {
  const known = Object.entries(of).filter(([, value]) => value !== null && value !== undefined);
  const fact = ([name, value]: [string, Content]) => (
    <div key={name}>
      <dt>{term(name)}</dt>
      <dd>{value}</dd>
    </div>
  );
  return <dl class={large ? "figures" : "facts"}>{known.map(fact)}</dl>;
}

export function Table({ columns, rows }: { columns: string[]; rows: Content[][] }): VNode {
  const head = columns.map((name) => <th scope="col">{term(name)}</th>);
  const cell = (content: Content, column: number) => <td data-label={columns[column]}>{content}</td>;
  const body = rows.map((cells) => <tr>{cells.map(cell)}</tr>);
  return (
    <div class="panel scrolls">
      <table class={columns.length > MOST_NARROW_COLUMNS ? "broad" : "narrow"}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{body}</tbody>
      </table>
    </div>
  );
}

/** A line of a list: what it says, and something at its end. */
export function line(text: Content, aside: Content, key?: string | number): VNode {
  return (
    <li class="spread" key={key}>
      <span>{text}</span>
      {aside}
    </li>
  );
}

/** A line of a bar chart. */
export function barLine(name: Content, gauge: VNode, reading: string, title?: string): VNode {
  return (
    <li title={title}>
      <span>{name}</span>
      {gauge}
      <span>{reading}</span>
    </li>
  );
}

export function seedNote(seed: string | null | undefined): Content {
  return seed && <small>Anyone can replay this result from its seed: {code(seed)}</small>;
}
