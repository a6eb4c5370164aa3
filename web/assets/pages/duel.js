// One duel, at whatever step it has reached.

import { deckBuilder } from "../deck/builder.js";
import { inspect, sealedDeck } from "../deck/sealed.js";
import { get } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { count, date, words } from "../lib/format.js";
import { live, refreshAll } from "../lib/live.js";
import { lookAhead, outlook } from "../lib/queue.js";
import { stepUnderWay } from "../outbox/under-way.js";
import { wording } from "../outbox/wording.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { cancelControl, cancelling } from "../parts/cancelling.js";
import { ask, heed } from "../parts/dialogs.js";
import { lineupPanel, statusTag } from "../parts/duels.js";
import { button, field } from "../parts/forms.js";
import { awaited } from "../parts/invitations.js";
import { player, playerLabel, walletName } from "../parts/players.js";
import { priceTag } from "../parts/price.js";
import { transact } from "../parts/transact.js";
import { onItsWay, resultWait } from "../parts/waiting.js";
import { exactMoney, heading, link, money, panel, seedNote, setTag } from "../parts/widgets.js";
import { replayPlayer } from "../replay/player.js";
import { adoptSecret, downloadSecret, revealDuel, secretFor } from "../secrets.js";
import { noteShownStake } from "../shown-prices.js";
import { accounts, current, select } from "../wallet.js";

/** @import { Duel, FullDuel } from "../lib/types.js" */
/** @import { Secret } from "../wasm/play.js" */

/** @type {import("../lib/router.js").Page} */
export function duelPage({ id, signal }) {
  let drawing = new AbortController();
  /** @type {FullDuel | undefined} Kept, so that the index catching up doesn't restart the replay. */
  let fought;
  /** @type {string | undefined} */
  let lastStep;

  async function load() {
    const sent = stepUnderWay(Number(id));
    /** @type {FullDuel} */
    const duel = fought ?? (await get(`duels/${id}`));
    const ahead = duel.status === "revealed" && duel.request !== null ? await lookAhead(duel.request) : null;
    const result = ahead?.status === "settled" ? ahead.result : null;
    if (duel.replay) fought = duel;
    else if (result?.duel) fought = withFight(duel, result.duel, result.seed);
    if (fought) return { duel: fought, secret: null, sending: null, wait: null, cancel: null };
    const wait = duel.status === "revealed" ? outlook(ahead) : null;
    const sending = sent ? wording(sent.action).title : null;
    return { duel, secret: secretFor(duel), sending, wait, cancel: cancelling(duel) };
  }

  /** @param {Awaited<ReturnType<typeof load>>} state */
  function draw({ duel, secret, sending, wait, cancel }) {
    drawing.abort();
    drawing = new AbortController();
    const shown = AbortSignal.any([signal, drawing.signal]);
    // The button that was pressed may be far below what follows from it.
    const nextStep = `${duel.status} ${sending}`;
    if (lastStep && lastStep !== nextStep) window.scrollTo(0, 0);
    lastStep = nextStep;
    const [opening, answer] = duel.lineups;
    const unrevealed = duel.status === "open" || duel.status === "accepted";
    const own =
      secret && unrevealed && duel.opener === current()?.address ? ownDeck(shown, duel, secret) : null;
    return [
      heading(`Duel #${id}`, terms(duel), setTag(duel.set), statusTag(duel)),
      wait && resultWait(wait),
      !wait && sending && onItsWay(`${sending}… This page goes on once that is final.`),
      // A reveal that is stuck can still be made from the command line.
      !wait && sending && secret && safekeeping(duel, secret),
      !wait && !sending && step(shown, duel, secret, cancel, own?.reveal),
      (duel.accepter || !mayAccept(duel)) &&
        h(
          "div",
          "columns",
          own?.panel ?? lineupPanel("Opener", duel.opener, opening, "This deck is sealed."),
          lineupPanel("Accepter", duel.accepter, answer, "Nobody has answered."),
        ),
      seedNote(duel.seed),
    ];
  }

  return live(signal, load, draw, ({ wait }) => wait !== null);
}

/**
 * A revealed duel as the index will show it once its settlement is final.
 * @param {FullDuel} duel
 * @param {NonNullable<import("../play.js").Result["duel"]>} fight
 * @param {string} seed
 * @returns {FullDuel}
 */
function withFight(duel, { lineups, replay }, seed) {
  return {
    ...duel,
    status: "fought",
    lineups,
    replay,
    seed,
    winner: replay.winner,
    fame: replay.fame,
  };
}

/** @param {Duel} duel */
function terms({ opener, opponent, stake, tier_cap }) {
  return [
    [player(opener), " challenges ", opponent ? player(opponent) : "anyone"],
    stake === "0" ? ", with no stake" : [", for ", money(stake), " each"],
    tier_cap ? `, with cards up to ${words(tier_cap)}.` : ".",
  ];
}

/** @param {Duel} duel */
function mayAccept({ status, overdue, opener, opponent }) {
  const me = current()?.address;
  return status === "open" && !overdue && me !== opener && (!me || !opponent || me === opponent);
}

/**
 * @param {AbortSignal} signal
 * @param {FullDuel} duel
 * @param {Secret | null} secret
 * @param {import("../parts/cancelling.js").Cancelling} cancel
 * @param {Node} [reveal]
 */
function step(signal, duel, secret, cancel, reveal) {
  const deadline = h("p", "muted", "The deadline is ", when(duel.deadline), `, on ${date(duel.deadline)}.`);
  const mine = duel.opener === current()?.address;
  if (duel.replay) return fight(signal, duel, duel.replay);
  if (duel.overdue) return closing(duel);
  if (mayAccept(duel)) return [deadline, acceptance(signal, duel)];
  switch (duel.status) {
    case "open":
      return panel(
        awaited(duel.opponent),
        deadline,
        mine && safekeeping(duel, secret),
        cancelControl(duel.id, cancel),
      );
    case "accepted":
      if (!mine) return awaitingOpener(duel, deadline);
      return panel("Your rival is ready", deadline, reveal, safekeeping(duel, secret));
    default: {
      const ending = duel.winner_address
        ? [player(duel.winner_address), " won, as the opener did not reveal in time."]
        : "Nobody accepted, so the opener was refunded, in credit.";
      return h("p", "notice", h("span", "", ending));
    }
  }
}

/**
 * @param {AbortSignal} signal
 * @param {FullDuel} duel
 * @param {import("../lib/types.js").Replay} replay
 */
function fight(signal, duel, replay) {
  const players = [duel.opener, duel.accepter];
  const winner = duel.winner === null ? null : players[duel.winner];
  const me = current()?.address;
  const isStaked = duel.stake !== "0";
  const gains = [
    isStaked && [money(2n * BigInt(duel.stake)), " in credit"],
    Boolean(duel.fame) && `${isStaked ? " and " : ""}${count(duel.fame ?? 0)} fame`,
  ].filter(Boolean);
  const isOwed = isStaked && me !== undefined && (winner ? winner === me : players.includes(me));
  const spoils = [
    winner && gains.length > 0 && [playerLabel(winner), " gets ", gains, ". "],
    !winner && isStaked && "Each stake returns, as credit. ",
    isOwed && [link(`/accounts/${me}`, "Withdraw your credit"), " · "],
    link(`/duels/new?set=${duel.set}`, "Open a duel"),
  ];
  return replayPlayer(signal, replay, players, duel.lineups, spoils);
}

/**
 * @param {Duel} duel
 * @param {Node} deadline
 */
function awaitingOpener({ opener }, deadline) {
  const alsoMine = accounts().some(({ address }) => address === opener);
  const penalty = h("p", "", "If they miss it, the accepter takes both stakes and the bond.");
  const swap = alsoMine && button(`Switch to ${walletName(opener)}`, () => select(opener));
  return panel("Waiting for the opener to reveal", deadline, h("div", "spread", penalty, swap));
}

/** @param {Duel} duel */
function closing({ id, accepter }) {
  const payout = accepter
    ? "Closing it gives both stakes and the bond to the accepter."
    : "Closing it refunds the opener, in credit.";
  const close = actionButton("Close duel", () => transact({ type: "close_duel", duel: id }));
  return panel("The deadline has passed", h("div", "spread", h("p", "", payout), close));
}

/**
 * @param {AbortSignal} signal
 * @param {Duel} duel
 */
function acceptance(signal, { id, set, stake, tier_cap, opener }) {
  const owner = current()?.address;
  if (!owner) return signInPrompt("to accept this duel");

  async function accept() {
    const { deck, cards } = builder.finish();
    await heed(await sealedWarnings({ fight: deck }, cards), "Accept anyway", (cancelled) =>
      transact({ type: "accept_duel", duel: id, deck }, cancelled),
    );
  }

  const smallPrint = h(
    "small",
    "",
    stake !== "0" && `You stake ${exactMoney(stake)}. `,
    "Your deck becomes public, and its items wear now.",
  );
  const total = priceTag();
  // A quote would show the server a draft, which may be a sealed deck or become one.
  total.show(null, stake);
  noteShownStake("accept_duel", id, stake);
  const purpose = { set, owner, tier_cap, sealed: false, rival: opener };
  const builder = deckBuilder(
    signal,
    purpose,
    total,
    smallPrint,
    actionButton("Accept duel", accept, "primary large"),
  );
  return builder;
}

/**
 * The opener's view of what they sealed, and the button that reveals it. The button is hidden
 * only if the deck can never be legal: the index may be down, or behind on who holds a card.
 * @param {AbortSignal} signal
 * @param {Duel} duel
 * @param {Secret} secret
 */
function ownDeck(signal, duel, { deck }) {
  /** @type {import("../lib/types.js").Card[]} */
  let cards = [];

  async function revealDeck() {
    await heed(await sealedWarnings({ reveal: duel.id }, cards), "Reveal anyway", (cancelled) =>
      revealDuel(duel.id, (action, account) => transact(action, cancelled, account)),
    );
  }

  const start = h("div", "row", actionButton("Reveal and fight", revealDeck, "primary large"));
  const hopeless = h("p", "notice bad");
  const view = live(
    signal,
    () => inspect(duel, deck),
    (inspection) => {
      cards = inspection.cards ?? cards;
      start.hidden = inspection.fault?.curable === false;
      hopeless.textContent = start.hidden ? "Your sealed deck is illegal, so it can't be revealed." : "";
      return sealedDeck(deck, inspection);
    },
  );
  return {
    panel: panel("Your sealed deck", h("p", "muted", "Only you can see it."), view),
    reveal: h("div", "", start, hopeless),
  };
}

/**
 * @param {Duel} duel
 * @param {Secret | null} secret
 */
function safekeeping(duel, secret) {
  if (!secret) {
    const text =
      "This browser does not hold the duel's secret. Reveal from where you opened it, or import the secret here.";
    return h(
      "p",
      "notice bad",
      text,
      button("Import secret", () => askForSecret(duel)),
    );
  }
  const text = h(
    "span",
    "",
    "The secret that reveals your deck is saved only in this browser. Keep a copy: ",
    h("code", "", "chimera duel import"),
    " reads it too.",
  );
  return h(
    "p",
    "notice",
    text,
    button("Export secret", () => downloadSecret(secret)),
  );
}

/** @param {Duel} duel */
function askForSecret(duel) {
  const file = h("input", { type: "file", accept: ".json,application/json", required: true });
  ask("Import a duel's secret", field("Secret file", file), "Import", async () => {
    await adoptSecret(file.files?.[0] ?? new Blob(), duel);
    refreshAll();
  });
}
