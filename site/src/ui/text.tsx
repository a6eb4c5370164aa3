// Links, tags and other pieces of a sentence.

import type { AnchorHTMLAttributes, ComponentChildren } from "preact";

/** Whatever can be drawn. A string is always drawn as text. */
export type Content = ComponentChildren;
export type Children = { children?: Content };

/** For a link that must not leave a form or a fight. */
export const NEW_TAB = { target: "_blank", rel: "noopener" };

export function link(
  href: string | undefined,
  text: Content,
  style?: string,
  more?: AnchorHTMLAttributes,
): Content {
  return (
    <a href={href} class={style} {...(more as object)}>
      {text}
    </a>
  );
}

/** A link of a navigation, which says whether it leads to the page that is shown. */
export function navLink(href: string, text: string, isHere: boolean, style?: string): Content {
  return link(href, text, style, { "aria-current": isHere ? "page" : undefined });
}

export const muted = (...text: Content[]): Content => <p class="muted">{text}</p>;
export const detail = (text: Content): Content => <small class="detail">{text}</small>;
export const tag = (text: string, style = ""): Content => <span class={`tag ${style}`}>{text}</span>;

/** A browser's translator would change addresses, hashes, decks and commands. */
export function code(text: Content, style?: string): Content {
  return (
    <code class={style} translate={false}>
      {text}
    </code>
  );
}

/** A template whose values may be links or amounts: say`${player(it)} won ${money(prize)}`. */
export function say(texts: TemplateStringsArray, ...values: Content[]): Content[] {
  return texts.flatMap((text, index) => [text, values[index]]);
}

export function seedNote(seed: string | null | undefined): Content {
  return seed && <small>Anyone can replay this result from its seed: {code(seed)}</small>;
}
