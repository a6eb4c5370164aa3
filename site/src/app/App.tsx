// What surrounds every page, and what happens on the way from one page to another.

import { useErrorBoundary } from "preact/hooks";
import { AbsenceNotice, BackupReminder, TokensReminder } from "../accounts/reminders";
import { AwayResults } from "../activity/AwayResults";
import { useNavigation } from "../lib";
import { MatchReminders } from "../matches/alerts";
import { MovedNotice } from "../older/notes";
import { RevealReminders } from "../older/reveals";
import { Tray } from "../outbox";
import { can, knownConfig } from "../server";
import { type Children, type Content, Dialogs, NEW_TAB, Toasts } from "../ui";
import { closeDialogs, dropComplaint, focusOn, link, pending, questions } from "../ui";
import { Masthead } from "./Masthead";
import { Connection, OutageNotices } from "./outages";
import { pageAt } from "./routes";
import { canSign, hasStarted } from "./startup";

export function App(): Content {
  const path = useNavigation(startView);
  const moveOn = ({ target }: Event) => (target as Element).closest("button") && dropComplaint();
  return (
    <>
      {link("#main", "Skip to the content", "skip")}
      <Masthead path={path} />
      <aside id="outages" aria-label="Outages" aria-live="polite">
        <OutageNotices />
        {canSign.value && <AbsenceNotice />}
      </aside>
      <aside id="reminders" aria-label="Reminders" aria-live="polite">
        <Boundary>{canSign.value && <Reminders />}</Boundary>
      </aside>
      <main id="main" tabIndex={-1} onInput={dropComplaint} onClickCapture={moveOn}>
        <Boundary key={path}>{pageAt(path)}</Boundary>
      </main>
      <Dock />
      <footer>
        <Connection />
        <span>Every roll comes from a public beacon or from both players, and anyone can replay it.</span>
        {link("/docs", "API", "", NEW_TAB)}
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

function Dock(): Content {
  const tray = knownConfig.value && <Tray />;
  return [
    <div id="dock">{[<Toasts />, questions.value.length === 0 && tray]}</div>,
    <Dialogs>{tray}</Dialogs>,
  ];
}

/** A part that fails to draw must not take down the rest, which may be serving a match. */
function Boundary({ children }: Children): Content {
  const [failureReason, refetch] = useErrorBoundary((error) => reportError(error));
  return failureReason ? pending({ failureReason, refetch }) : children;
}

/** A new view starts at its top, with nothing left over from the last one. */
function startView(): void {
  closeDialogs();
  dropComplaint();
  scrollTo(0, 0);
  focusOn(document.querySelector("main"));
}
