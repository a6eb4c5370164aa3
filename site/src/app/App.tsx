// What surrounds every page, and what happens on the way from one page to another.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { AbsenceNotice, BackupReminder, TokensReminder } from "../accounts/reminders";
import { AwayResults } from "../activity/AwayResults";
import { kept, useNavigation } from "../lib";
import { MatchReminders } from "../matches/alerts";
import { MovedNotice } from "../older/notes";
import { RevealReminders } from "../older/reveals";
import { Tray } from "../outbox";
import { can, knownConfig } from "../server";
import { type Children, type Content, Dialogs, Pending, Toasts } from "../ui";
import { closeDialogs, dropComplaint, focusOn, questions } from "../ui";
import { Masthead } from "./Masthead";
import { Connection, OutageNotices } from "./outages";
import { pageAt } from "./routes";
import { canSign, hasStarted } from "./startup";

/** A link to the same path starts a new view too, which a change of filters does not. */
const linksFollowed = signal(0);

export function App(): VNode {
  useNavigation();
  const { path } = useLocation();
  const main = useArrivals(path);
  const moveOn = ({ target }: Event) => (target as Element).closest("button") && dropComplaint();
  return (
    <>
      <a class="skip" href="#main">
        Skip to the content
      </a>
      <Masthead path={path} />
      <aside id="outages" aria-label="Outages" aria-live="polite">
        <OutageNotices />
        {canSign.value && <AbsenceNotice />}
      </aside>
      <aside id="reminders" aria-label="Reminders" aria-live="polite">
        <Boundary>{canSign.value && <Reminders />}</Boundary>
      </aside>
      <main id="main" tabIndex={-1} ref={main} onInput={dropComplaint} onClickCapture={moveOn}>
        <Boundary key={path}>{pageAt(path)}</Boundary>
      </main>
      <Dock />
      <footer>
        <Connection />
        <span>Every roll comes from a public beacon or from both players, and anyone can replay it.</span>
        <a href="/docs" target="_blank">
          API
        </a>
      </footer>
    </>
  );
}

function Reminders(): Content {
  return [
    can("revealing_decks") && <RevealReminders />,
    can("matches") && <MatchReminders />,
    hasStarted.value && [<MovedNotice />, <AwayResults />, <TokensReminder />, <BackupReminder />],
  ];
}

function Dock(): VNode {
  const tray = knownConfig.value && <Tray />;
  return (
    <>
      <div id="dock">
        <Toasts />
        {questions.value.length === 0 && tray}
      </div>
      <Dialogs>{tray}</Dialogs>
    </>
  );
}

/** A part that fails to draw must not take down the rest, which may be serving a match. */
function Boundary({ children }: Children): Content {
  const [failureReason, refetch] = useErrorBoundary((error) => reportError(error));
  return failureReason ? <Pending of={{ failureReason, refetch }} /> : children;
}

/** Starts each new view at its top, with nothing left over from the last one. Returns the ref for `main`. */
function useArrivals(path: string) {
  const main = useRef<HTMLElement>(null);
  const isFirst = useRef(true);
  const links = linksFollowed.value;
  useLayoutEffect(() => {
    if (location.hash && !kept("place")) showFragment(location.href);
    if (isFirst.current) {
      isFirst.current = false;
      // The router's listener is added after this effect, and is the one that prevents the default.
      return queueMicrotask(() => addEventListener("click", countLink));
    }
    closeDialogs();
    dropComplaint();
    scrollTo(0, 0);
    focusOn(main.current);
  }, [path, links]);
  return main;
}

function countLink({ defaultPrevented, target }: Event): void {
  if (defaultPrevented && target instanceof Element && target.closest("a")) linksFollowed.value++;
}

/** The browser looked for the fragment's heading before the page had it. */
function showFragment(url: string): void {
  requestAnimationFrame(() => {
    if (url !== location.href) return;
    if (document.querySelector("main .loading")) showFragment(url);
    else document.getElementById(location.hash.slice(1))?.scrollIntoView();
  });
}
