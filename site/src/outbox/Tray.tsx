// The outbox as a list: how far each transaction has come, and where to see its outcome.

import { useLocation } from "preact-iso/router";
import { useEffect } from "preact/hooks";
import { me, walletName } from "../accounts";
import { isHidden, sentence } from "../lib";
import { chain, now, outageAmong } from "../server";
import { type Content, ask, button, code, expected, link, list, row, say, signButton } from "../ui";
import { type Entry, amend, discard, entries, isUncertain } from "./entries";
import { troubles } from "./follow";
import { waitSentence } from "./requests";
import { signings } from "./transact";
import { destination, wording } from "./wording";

const STEPS = {
  preparing: "Preparing…",
  signing: "Sign in your wallet. If it shows nothing, open it.",
  mapping: "Waiting for your account to be registered…",
  settling: "Settling the overdue queue first, since it takes nothing until then…",
};
const MILESTONES = ["Sent", "Included", "Final", "Result"];
const WAITING_STAGES = ["signed", "sent", "included", "final"];
const NO_NEWS = "No news of it just now. It is saved, and the site keeps asking, so don't pay again.";
/** How long a success must be in sight: on its own page, and in the tray if it has no page. */
const [GLANCE_MS, LINGER_MS] = [1000, 5000];

export function Tray(): Content {
  const { path } = useLocation();
  const unseen = entries.value.filter((entry) => !entry.seen && !entry.has_lost_race);
  // A match's page shows what the best block has, so there the tray would only cover the controls.
  const isOnItsPage = ({ about, error, awaits_block }: Entry) =>
    path === `/matches/${about.match}` && !error && !awaits_block;
  const unsigned = signings.value.map(({ action, step, stop }) => (
    <div class="parcel" key={stop}>
      <b>{wording(action).title}</b>
      <p>{STEPS[step]}</p>
      {row(button("Cancel", () => stop.abort(), "small"))}
    </div>
  ));
  return (
    <section id="tray" aria-label="Transactions" aria-live="polite">
      <div id="signing">{unsigned}</div>
      <Parcels of={unseen.filter((entry) => !isOnItsPage(entry))} />
      {unseen.map((entry) => (
        <Witness key={entry.hash} entry={entry} path={path} />
      ))}
    </section>
  );
}

/** Marks a success as seen once it has been before the player's eyes. */
function Witness({ entry, path }: { entry: Entry; path: string }): null {
  const page = destination(entry)?.href;
  const isInSight = ["settled", "done"].includes(entry.stage) && (page ?? path) === path && !isHidden.value;
  useEffect(() => {
    const timer = isInSight
      ? setTimeout(() => amend(entry, { seen: true }), page ? GLANCE_MS : LINGER_MS)
      : undefined;
    return () => clearTimeout(timer);
  }, [isInSight, entry.stage]);
  return null;
}

/** Newest first. */
export function Parcels({ of }: { of: Entry[] }): Content {
  const parcels = of.toReversed().map((entry) => <Parcel key={entry.hash} entry={entry} />);
  return list("parcels", parcels);
}

function Parcel({ entry }: { entry: Entry }): Content {
  const { account, hash, stage } = entry;
  const { title } = wording(entry.action);
  const [reached, target] = [WAITING_STAGES.indexOf(stage), destination(entry)];
  const trouble = isUncertain(entry) ? troubles.value[hash] : undefined;
  const doubt = trouble?.lasting
    ? `The server can't say whether it took effect. ${trouble.message}`
    : NO_NEWS;
  const problem = trouble ? doubt : failure(entry);
  const dismiss = () => (trouble ? confirmDismissal(hash) : discard(hash));
  const milestone = (name: string, place: number) => (
    <span class={place < reached ? "reached" : ""}>{name}</span>
  );

  const steps = MILESTONES.slice(0, entry.about.needs_queue || entry.request !== null ? 4 : 3).map(milestone);
  return (
    <li class={`parcel ${stage}`}>
      <b>{account === me.value?.address ? title : `${title} (${walletName(account)})`}</b>
      {/* The sentence says the same to a screen reader. */}
      {reached >= 0 && <div class="milestones" aria-hidden children={steps} />}
      {problem && (
        <p class="bad" role="alert">
          {sentence(problem)}
        </p>
      )}
      {!problem && <p>{progress(entry)}</p>}
      <div class="row">
        {target && link(target.href, target.text, `button small ${stage === "final" ? "" : "primary"}`)}
        {(!isUncertain(entry) || trouble?.lasting) && signButton("✕", `Dismiss ${title}`, dismiss)}
      </div>
    </li>
  );
}

function progress({ stage, since, action, request, due, error }: Entry): Content {
  const { inclusion = 0, finality = 0 } = chain.value?.pace ?? {};
  const after = (seconds: number) => expected(now.peek() - (Date.now() - since) / 1000 + seconds);
  if (stage === "signed") return "Signed and saved. Sending…";
  if (stage === "sent") return ["Sent. A block should include it ", after(inclusion), "."];
  if (stage === "included" && error)
    return `Included in a block, where it failed. That is not final yet. ${sentence(error.message)}`;
  if (stage === "included") return ["Included in a block, which should be final ", after(finality), "."];
  if (stage !== "final") return error?.message ?? wording(action).ending;
  const indexing = outageAmong("indexer") ? "once the indexer catches up" : "shortly";
  return ["Final. ", request === null ? `The site will show it ${indexing}.` : waitSentence(due)];
}

function failure({ stage, error }: Entry): string | undefined {
  if (stage === "dropped" || error?.code === "refunded") return error?.message;
  return stage === "failed" ? `It failed, and only the chain's fee was spent. ${error?.message}` : undefined;
}

function confirmDismissal(hash: string): void {
  const advice = "may have taken effect, or may yet. Look under My cards before you pay again.";
  const warning = <p>{say`Transaction ${code(hash)} ${advice}`}</p>;
  ask("Stop following it?", warning, "Stop following", () => discard(hash), "Keep following");
}
