// Buttons, fields and forms.

import type { ButtonHTMLAttributes, InputHTMLAttributes, VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Bound } from "../lib";
import { config } from "../server";
import type { Children, Content } from "./layout";
import { announce, complain } from "./notices";

export type Choices<T extends string = string> = readonly (readonly [value: T, name: string])[];
type Chooser<T extends string> = Bound<T> & { label: string; choices: Choices<T> };
type InputProps = Omit<InputHTMLAttributes<HTMLInputElement>, "onChange" | "role" | "list"> &
  Partial<Bound> & { label: string; bare?: boolean };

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
export function Button(props: Omit<ButtonHTMLAttributes, "onClick"> & { onClick: () => unknown }): VNode {
  const [isBusy, run] = useWork();
  return <button type="button" {...props} aria-busy={isBusy} onClick={() => run(props.onClick)} />;
}

export function button(text: Content, onClick: () => unknown, style?: string): VNode {
  return (
    <Button class={style} onClick={onClick}>
      {text}
    </Button>
  );
}

type FormProps = Children & {
  submit: string;
  onSubmit: () => unknown;
  class?: string;
  id?: string;
  label?: string;
};

export function Form({ submit, onSubmit, class: style = "stack", id, label, children }: FormProps): VNode {
  const [isBusy, run] = useWork();
  return (
    <form
      class={style}
      id={id}
      aria-label={label}
      onSubmit={(event) => run(() => (event.preventDefault(), onSubmit()))}
    >
      {children}
      <button class="primary large" aria-busy={isBusy}>
        {submit}
      </button>
    </form>
  );
}

function labelled(id: string, label: string, control: VNode): VNode {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control}
    </div>
  );
}

/** A `bare` input shows no label. Focusing selects the text, so that typing 2 in place of 0 can't give 20. */
export function Input({ label, bare, onChange, ...props }: InputProps): VNode {
  const id = useId();
  const plain = {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    ...props,
  } as InputHTMLAttributes<HTMLInputElement>;
  const input = (
    <input
      {...plain}
      id={id}
      aria-label={bare ? label : undefined}
      onInput={({ currentTarget }) => onChange?.(currentTarget.value)}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
  return bare ? input : labelled(id, label, input);
}

/** For an amount of tokens, which `parseTokens` reads. */
export function AmountInput(props: InputProps): VNode {
  return (
    <Input inputMode="decimal" required {...props} label={`${props.label} (${config().token.symbol})`} />
  );
}

/** A value that is none of the choices is added to them, so that the control never hides its state. */
export function Select<T extends string>({
  label,
  choices,
  value,
  onChange,
  bare,
}: Chooser<T> & { bare?: boolean }): VNode {
  const id = useId();
  const all = choices.some(([it]) => it === value) ? choices : [...choices, [value, value]];
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const chosen = currentTarget.value as T;
    // The choice shows only once the state has taken it.
    currentTarget.value = value;
    onChange(chosen);
  }
  const options = all.map(([it, name]) => (
    <option key={it} value={it}>
      {name}
    </option>
  ));
  const select = (
    <select id={id} aria-label={bare ? label : undefined} value={value} onChange={choose}>
      {options}
    </select>
  );
  return bare ? select : labelled(id, label, select);
}

/** A row of buttons, of which one is pressed. */
export function Tabs<T extends string>({ label, choices, value, onChange }: Chooser<T>): VNode {
  const tab = ([it, name]: Choices<T>[number]) => (
    <button type="button" key={it} aria-pressed={it === value} onClick={() => onChange(it)}>
      {name}
    </button>
  );
  return (
    <div class="tabs" role="group" aria-label={label}>
      {choices.map(tab)}
    </div>
  );
}

/** `noun` is as in "Copy link". */
export function CopyBox({ label, text, noun }: { label: string; text: string; noun: string }): VNode {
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
