// Buttons, fields and forms.

import type { ButtonHTMLAttributes, FormHTMLAttributes, InputHTMLAttributes } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Bound } from "../lib";
import { config } from "../server";
import type { Children, Content } from "./text";
import { announce, complain } from "./notices";

export type Choices<T extends string = string> = readonly (readonly [value: T, name: string])[];
type Labelled = { label: string; bare?: boolean };
type Chooser<T extends string> = Bound<T> & Labelled & { choices: Choices<T> };
type InputProps = Omit<InputHTMLAttributes, "onChange"> & Partial<Bound> & Labelled;
type Attributes = Omit<ButtonHTMLAttributes, "onClick">;

/** A spelling checker or a form's memory would change an address, and keep or send away a secret. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
export const TYPING_PAUSE_MS = 300;

/** Runs one piece of work at a time, and reports its failure. */
export function useWork(report = complain): [isBusy: true | undefined, run: (work: () => unknown) => void] {
  const [isBusy, setBusy] = useState<true>();
  const isRunning = useRef(false);
  async function run(work: () => unknown): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    try {
      const result = work();
      if (result instanceof Promise) setBusy(true);
      await result;
    } catch (error) {
      report(error);
    }
    isRunning.current = false;
    setBusy(undefined);
  }
  return [isBusy, run];
}

/** `onClick` may be slow, and may throw. */
export function button(text: Content, onClick: () => unknown, style?: string, more?: Attributes): Content {
  return <Button class={style} {...more} work={onClick} children={text} />;
}

/** A button whose sign means nothing to a screen reader, which says `label` instead. */
export function signButton(sign: string, label: string, onClick: () => unknown, style = "small"): Content {
  return button(sign, onClick, style, { "aria-label": label, title: label });
}

function Button({ work, ...props }: Attributes & { work: () => unknown }): Content {
  const [isBusy, run] = useWork();
  return <button type="button" {...props} aria-busy={isBusy} onClick={() => run(work)} />;
}

type FormProps = Children & { submit: string; onSubmit: () => unknown } & Omit<
    FormHTMLAttributes,
    "onSubmit"
  >;

export function Form({ submit, onSubmit, children, ...props }: FormProps): Content {
  const [isBusy, run] = useWork();
  return (
    <form class="stack" {...props} onSubmit={(event) => (event.preventDefault(), run(onSubmit))}>
      {children}
      <button class="primary large" aria-busy={isBusy}>
        {submit}
      </button>
    </form>
  );
}

/** `draw` gets the attributes that name the control. A `bare` control shows no label. */
export function Field({ label, bare, draw }: Labelled & { draw: (naming: object) => Content }): Content {
  const id = useId();
  return bare ? (
    draw({ "aria-label": label })
  ) : (
    <div class="field">{[<label for={id}>{label}</label>, draw({ id })]}</div>
  );
}

/** Focusing selects the text, so that typing 2 in place of 0 can't give 20. */
export function Input({ label, bare, onChange, ...props }: InputProps): Content {
  const input = (naming: object) => (
    <input
      {...({ ...VERBATIM, ...props, ...naming } as object)}
      onInput={({ currentTarget }) => onChange?.(currentTarget.value)}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
  return <Field label={label} bare={bare} draw={input} />;
}

export const recipientInput = <Input label="Recipient" name="to" placeholder="0x… or 5…" required />;

/** For an amount of tokens, which `parseTokens` reads. */
export function AmountInput(props: InputProps): Content {
  return (
    <Input inputMode="decimal" required {...props} label={`${props.label} (${config().token.symbol})`} />
  );
}

/** A value that is none of the choices is added to them, so that the control never hides its state. */
export function Select<T extends string>({ choices, value, onChange, ...naming }: Chooser<T>): Content {
  const all = choices.some(([it]) => it === value) ? choices : [...choices, [value, value]];
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const chosen = currentTarget.value as T;
    // The choice shows only once the state has taken it.
    currentTarget.value = value;
    onChange(chosen);
  }
  const options = all.map(([it, name]) => <option value={it}>{name}</option>);
  return (
    <Field {...naming} draw={(it) => <select {...it} value={value} onChange={choose} children={options} />} />
  );
}

/** A row of buttons, of which one is pressed. */
export function Tabs<T extends string>({ label, choices, value, onChange }: Chooser<T>): Content {
  const tabs = choices.map(([it, name]) =>
    button(name, () => onChange(it), "", { "aria-pressed": it === value }),
  );
  return (
    <div class="tabs" role="group" aria-label={label}>
      {tabs}
    </div>
  );
}

/** `noun` is as in "Copy link". */
export function CopyBox({ label, text, noun }: { label: string; text: string; noun: string }): Content {
  const box = useRef<HTMLDivElement>(null);
  async function copy(): Promise<void> {
    box.current?.querySelector("input")?.select();
    // A page that is served over plain HTTP has no clipboard.
    await navigator.clipboard?.writeText(text);
    announce(`The ${noun} is ${navigator.clipboard ? "copied" : "selected, for you to copy"}.`);
  }
  return (
    <div class="copy-box" ref={box}>
      <Input label={label} value={text} readOnly translate={false} />
      {button(`Copy ${noun}`, copy)}
    </div>
  );
}

/** The text as it was when typing last paused, which is the time for slow work. */
export function usePaused(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}
