// Questions that must be answered before something is done.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isCancellation, sentence } from "../lib";
import { button, useWork } from "./controls";
import type { Children, Content } from "./text";
import { complain, problem } from "./notices";

/** `typed` has the dialog's named fields. The work must stop when `cancelled` aborts. */
type Work = (cancelled: AbortSignal, typed: Record<string, string>) => unknown;
type Question = Record<"title" | "yes" | "no", string> & {
  content: Content;
  work: Work;
  closed: AbortController;
};

export const questions = signal<Question[]>([]);

/** The dialog stays open, with what was typed, if `work` fails. Aborting the result closes it. */
export function ask(
  title: string,
  content: Content,
  yes: string,
  work: Work,
  no = "Cancel",
): AbortController {
  const question = { title, content, yes, no, work, closed: new AbortController() };
  questions.value = [...questions.value, question];
  question.closed.signal.addEventListener("abort", () => {
    questions.value = questions.value.filter((other) => other !== question);
  });
  return question.closed;
}

/** Returns if the player goes ahead, and otherwise fails as a cancellation does. */
export function agree(title: string, content: Content, yes: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const { signal } = ask(title, content, yes, resolve);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

export function closeDialogs(): void {
  for (const { closed } of questions.peek()) closed.abort();
}

/** The children go in the topmost dialog, where its backdrop can't cover them. */
export function Dialogs({ children }: Children): Content {
  const all = questions.value;
  return all.map((it) => (
    <Dialog key={it} question={it}>
      {it === all.at(-1) && children}
    </Dialog>
  ));
}

function Dialog({ question, children }: Children & { question: Question }): Content {
  const { title, content, yes, no, work, closed } = question;
  const dialog = useRef<HTMLDialogElement>(null);
  const [failure, setFailure] = useState("");
  const [isBusy, run] = useWork((error) => {
    if (closed.signal.aborted) complain(error);
    else if (!isCancellation(error)) setFailure(sentence(error));
  });
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it leaves the page returns the focus to whatever opened it.
    closed.signal.addEventListener("abort", () => element?.close());
  }, [closed]);

  function submit(event: Event & { currentTarget: HTMLFormElement }): void {
    const typed = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    event.preventDefault();
    setFailure("");
    run(async () => (await work(closed.signal, typed), closed.abort()));
  }
  return (
    <dialog ref={dialog} class="panel" aria-label={title} onCancel={() => closed.abort()}>
      <form class="stack" onInput={() => setFailure("")} onSubmit={submit}>
        <h2>{title}</h2>
        {content}
        {failure && problem(failure)}
        <div class="spread">
          {button(no, () => closed.abort())}
          <button class="primary" aria-busy={isBusy}>
            {yes}
          </button>
        </div>
      </form>
      {children}
    </dialog>
  );
}
