// One duel, at whatever step it has reached.

import { deckBuilder } from "../deck/builder.js";
import { get } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { wearWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { count, date, words } from "../lib/format.js";
import { live, refreshAll } from "../lib/live.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton, ask, heed, transact } from "../parts/actions.js";
import { lineupPanel, statusTag } from "../parts/duels.js";
import { button, field } from "../parts/forms.js";
import { beaconWait } from "../parts/states.js";
import {
  exactMoney,
  heading,
  link,
  money,
  panel,
  player,
  playerName,
  seedNote,
  setTag,
} from "../parts/widgets.js";
import { replayPlayer } from "../replay/player.js";
import { downloadSecret, importSecret, revealDuel, secretFor } from "../secrets.js";
import { accounts, current, select } from "../wallet.js";

/** @import { Duel, FullDuel } from "../lib/types.js" */
/** @typedef {Awaited<ReturnType<typeof secretFor>>} Secret */

/** @type {import("../lib/router.js").Page} */
export function duelPage({ id, signal }) {
  let drawing = new AbortController();

  async function load() {
    /** @type {FullDuel} */
    const duel = await get(`duels/${id}`);
    return { duel, secret: await secretFor(duel) };
  }

  return live(signal, load, ({ duel, secret }) => {
    drawing.abort();
    drawing = new AbortController();
    const [opening, answer] = duel.lineups;
    return [
      heading(`Duel #${id}`, terms(duel), setTag(duel.set), statusTag(duel)),
      step(AbortSignal.any([signal, drawing.signal]), duel, secret),
      (duel.accepter || !mayAccept(duel)) &&
        h(
          "div",
          "columns",
          lineupPanel("Opener", duel.opener, opening, "This deck is sealed."),
          lineupPanel("Accepter", duel.accepter, answer, "Nobody has answered."),
        ),
      seedNote(duel.seed),
    ];
  });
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
 * @param {Secret} secret
 */
function step(signal, duel, secret) {
  const deadline = h("p", "muted", "The deadline is ", when(duel.deadline), `, on ${date(duel.deadline)}.`);
  const mine = duel.opener === current()?.address;
  if (duel.replay) return fight(signal, duel, duel.replay);
  if (duel.overdue) return closing(duel);
  if (mayAccept(duel)) return [deadline, acceptance(signal, duel)];
  switch (duel.status) {
    case "open":
      return panel("Waiting for a rival", deadline, mine && safekeeping(secret));
    case "accepted": {
      if (!mine) return awaitingOpener(duel, deadline);
      const reveal =
        secret &&
        h(
          "div",
          "row",
          actionButton("Reveal and fight", () => revealDeck(duel, secret), "primary large"),
        );
      return panel("Your rival is ready", deadline, reveal, safekeeping(secret));
    }
    case "revealed":
      return beaconWait();
    default: {
      const ending = duel.winner_address
        ? [player(duel.winner_address), " won, as the opener did not reveal in time."]
        : "Nobody accepted, so the opener was refunded.";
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
  const names = [duel.opener, duel.accepter ?? ""].map(playerName);
  const spoils = h(
    "span",
    "",
    duel.stake !== "0" &&
      (duel.winner === null ? "The stakes return. " : [money(2n * BigInt(duel.stake)), " credited. "]),
    Boolean(duel.fame) && `${count(duel.fame ?? 0)} fame earned. `,
    link(`/duels/new?set=${duel.set}`, "Open a duel"),
  );
  return replayPlayer(
    signal,
    replay,
    names,
    duel.lineups.map((lineup) => lineup ?? []),
    spoils,
  );
}

/**
 * @param {Duel} duel
 * @param {Node} deadline
 */
function awaitingOpener({ opener }, deadline) {
  const alsoMine = accounts().some(({ address }) => address === opener);
  const penalty = h("p", "", "If they miss it, the accepter takes both stakes and the bond.");
  const swap = alsoMine && button(`Switch to ${playerName(opener)}`, () => select(opener));
  return panel("Waiting for the opener to reveal", deadline, h("div", "spread", penalty, swap));
}

/** @param {Duel} duel */
function closing({ id, accepter }) {
  const payout = accepter
    ? "Closing it gives both stakes and the bond to the accepter."
    : "Closing it refunds the opener.";
  const close = actionButton("Close duel", () =>
    transact({ type: "close_duel", duel: id }, "The duel is closed."),
  );
  return panel("The deadline has passed", h("div", "spread", h("p", "", payout), close));
}

/**
 * @param {AbortSignal} signal
 * @param {Duel} duel
 */
function acceptance(signal, { id, set, stake, tier_cap }) {
  const owner = current()?.address;
  if (!owner) return signInPrompt("to accept this duel");

  async function accept() {
    const deck = await builder.finish();
    await heed(await wearWarnings(deck.cards), "Accept anyway", () =>
      transact({ type: "accept_duel", duel: id, deck: deck.text }, "Accepted. Now the opener must reveal."),
    );
  }

  const smallPrint = h(
    "small",
    "",
    stake !== "0" && `You stake ${exactMoney(stake)}. `,
    "Your deck becomes public, and its items wear now.",
  );
  const purpose = { set, owner, tierCap: () => tier_cap, sealed: false };
  const builder = deckBuilder(
    signal,
    purpose,
    smallPrint,
    actionButton("Accept duel", accept, "primary large"),
  );
  return builder;
}

/**
 * @param {Duel} duel
 * @param {NonNullable<Secret>} secret
 */
async function revealDeck({ id }, { deck }) {
  const { items } = await get("cards", { ids: deck.match(/\d+/g)?.join(",") });
  await heed(await wearWarnings(items, id), "Reveal anyway", () =>
    transact((onStep) => revealDuel(id, onStep), "Revealed. Let the fight begin."),
  );
}

/** @param {Secret} secret */
function safekeeping(secret) {
  if (!secret) {
    const text =
      "This browser does not hold the duel's secret. Reveal from where you opened it, or import the secret here.";
    return h("p", "notice bad", text, button("Import secret", askForSecret));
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

function askForSecret() {
  const file = h("input", { type: "file", accept: ".json,application/json", required: true });
  ask("Import a duel's secret", field("Secret file", file), "Import", async () => {
    await importSecret((await file.files?.[0].text()) ?? "");
    refreshAll();
  });
}
