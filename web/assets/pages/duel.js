// One duel, at whatever step it has reached.

import { deckBuilder } from "../deck/builder.js";
import { can, get } from "../lib/api.js";
import { now, when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, date, words } from "../lib/format.js";
import { outageAmong } from "../lib/health.js";
import { live } from "../lib/live.js";
import { lookAhead, outlook } from "../lib/queue.js";
import { successorNote } from "../older/notes.js";
import { secretNotice } from "../older/sealed-duel.js";
import { storedSecret } from "../older/secrets.js";
import { stepUnderWay } from "../outbox/under-way.js";
import { wording } from "../outbox/wording.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { cancelControl, cancelling } from "../parts/cancelling.js";
import { lineupPanel, statusTag } from "../parts/contests.js";
import { awaited } from "../parts/invitations.js";
import { player, playerLabel } from "../parts/players.js";
import { priceTag } from "../parts/price.js";
import { transact } from "../parts/transact.js";
import { onItsWay, resultWait } from "../parts/waiting.js";
import { exactMoney, heading, link, money, panel, seedNote, setTag } from "../parts/widgets.js";
import { request } from "../play.js";
import { replayPlayer } from "../replay/player.js";
import { noteShownStake } from "../shown-prices.js";
import { current } from "../wallet.js";

/** @typedef {Awaited<ReturnType<typeof readDuel>>} Duel */

/** @type {import("../lib/router.js").Page} */
export function duelPage({ id, signal }) {
  let drawing = new AbortController();
  /** @type {Duel | undefined} Kept, so that nothing later restarts the replay. */
  let fought;
  /** @type {string | undefined} */
  let lastStep;

  async function load() {
    const sent = stepUnderWay(Number(id));
    const duel = fought ?? (await readDuel(id));
    if (duel.replay) fought = duel;
    const isUnderWay = duel.status === "open" || (duel.status === "accepted" && duel.request === null);
    return {
      duel,
      wait: await fightOutlook(duel),
      sending: sent && isUnderWay ? wording(sent.action).title : null,
      cancel: cancelling(duel),
      sealedDeck: (duel.commitment && storedSecret(duel.commitment)?.deck) ?? null,
    };
  }

  /** @param {Awaited<ReturnType<typeof load>>} state */
  function draw({ duel, wait, sending, cancel, sealedDeck }) {
    drawing.abort();
    drawing = new AbortController();
    const shown = AbortSignal.any([signal, drawing.signal]);
    // The button that was pressed may be far below what follows from it.
    const nextStep = `${duel.status} ${sending}`;
    if (lastStep && lastStep !== nextStep) window.scrollTo(0, 0);
    lastStep = nextStep;
    const [opening, answer] = duel.lineups;
    return [
      heading(`Duel #${id}`, terms(duel), setTag(duel.set), statusTag(duel)),
      wait ? resultWait(wait) : sending ? onItsWay(`${sending}…`) : step(shown, duel, cancel, sealedDeck),
      (sending || !mayAccept(duel)) &&
        h(
          "div",
          "columns",
          lineupPanel("Opener", duel.opener, opening, "This deck is sealed."),
          lineupPanel("Accepter", duel.accepter, answer, "Nobody has answered."),
        ),
      seedNote(duel.seed),
    ];
  }

  return live(signal, load, draw, ({ wait, sending }) => wait !== null || sending !== null);
}

/**
 * The duel at the best block, or in the index while the node can't say. It has only the fields that
 * both give, so that neither a new block nor a change of source redraws a deck that is being built.
 * @param {string} number
 */
async function readDuel(number) {
  const sighted = outageAmong("node") ? null : await request(`/play/duels/${number}`).catch(() => null);
  const duel = sighted ?? (await get(`duels/${number}`));
  const { kind, id, set, status, opener, accepter, opponent, stake, tier_cap, might_cap, deadline } = duel;
  // Until the acceptance is final, a reorg could give the duel other dice.
  const isCertain = !sighted || (sighted.final_status !== null && sighted.final_status !== "open");
  const isSealed = duel.commitment !== null && (status === "open" || status === "accepted");
  return {
    ...{ kind, id, set, status, opener, accepter, opponent, stake, tier_cap, might_cap, deadline },
    offer: duel.offer,
    commitment: duel.commitment,
    lineups: duel.lineups,
    overdue: (status === "open" || isSealed) && (deadline ?? 0) < now(),
    request: status === "accepted" || status === "revealed" ? duel.request : null,
    seed: isCertain ? duel.seed : null,
    replay: isCertain ? duel.replay : null,
  };
}

/**
 * Null unless the duel waits for its fight.
 * @param {Duel} duel
 */
async function fightOutlook({ status, request, replay }) {
  if (status === "fought" && !replay) return { due: null, settled: true, hindrance: null };
  return request === null ? null : outlook(await lookAhead(request));
}

/** @param {Duel} duel */
function terms({ opener, opponent, stake, tier_cap, might_cap }) {
  const caps = [
    tier_cap && `cards up to ${words(tier_cap)}`,
    might_cap !== null && `a might of at most ${count(might_cap)}`,
  ].filter(Boolean);
  return [
    [player(opener), " challenges ", opponent ? player(opponent) : "anyone"],
    stake === "0" ? ", with no stake" : [", for ", money(stake), " each"],
    caps.length > 0 ? `. Decks have ${caps.join(" and ")}.` : ".",
  ];
}

/** @param {Duel} duel */
function mayAccept({ status, overdue, opener, opponent }) {
  const me = current()?.address;
  const isInvited = me !== opener && (!me || !opponent || me === opponent);
  return can("new_contests") && status === "open" && !overdue && isInvited;
}

/**
 * @param {AbortSignal} signal
 * @param {Duel} duel
 * @param {import("../parts/cancelling.js").Cancelling} cancel
 * @param {string | null} sealedDeck
 */
function step(signal, duel, cancel, sealedDeck) {
  if (duel.replay) return fight(signal, duel, duel.replay);
  if (duel.overdue) return closing(duel);
  const due = duel.deadline ?? 0;
  const deadline = h("p", "muted", "The deadline is ", when(due), `, on ${date(due)}.`);
  if (mayAccept(duel)) return [deadline, acceptance(signal, duel)];
  const mine = duel.opener === current()?.address;
  const secret = mine && duel.commitment && secretNotice(duel.id, duel.commitment, sealedDeck);
  switch (duel.status) {
    case "open":
      return panel(
        awaited(duel.opponent),
        deadline,
        secret,
        !mine && !can("new_contests") && successorNote("No duel can be accepted"),
        cancelControl(duel.id, cancel),
      );
    case "accepted": {
      const penalty = h("p", "", "If the opener misses it, the accepter takes both stakes and the bond.");
      return panel("Waiting for the opener to reveal", deadline, penalty, secret);
    }
    case "voided":
      return h("p", "notice", "The duel's dice never came, so both players were refunded, in credit.");
    case "forfeited": {
      const winner = duel.accepter && player(duel.accepter);
      return h("p", "notice", h("span", "", winner, " won, as the opener did not reveal in time."));
    }
    default:
      return h("p", "notice", "Nobody accepted, so the opener was refunded, in credit.");
  }
}

/**
 * @param {AbortSignal} signal
 * @param {Duel} duel
 * @param {import("../lib/types.js").Replay} replay
 */
function fight(signal, duel, replay) {
  const players = [duel.opener, duel.accepter];
  const winner = replay.winner === null ? null : players[replay.winner];
  const me = current()?.address;
  const isStaked = duel.stake !== "0";
  const gains = [
    isStaked && [money(2n * BigInt(duel.stake)), " in credit"],
    replay.fame > 0 && `${isStaked ? " and " : ""}${count(replay.fame)} fame`,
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
function acceptance(signal, { id, set, stake, tier_cap, might_cap, opener, offer, lineups: [against] }) {
  const offered = lineupPanel("Opener", opener, against);
  const owner = current()?.address;
  if (!owner) return [offered, signInPrompt("to accept this duel")];

  /**
   * @param {{deck: string}} draft
   * @returns {import("../play.js").Action}
   */
  const accepting = ({ deck }) => ({ type: "accept_duel", duel: id, deck, offer });
  const total = priceTag();
  total.show(null, stake);
  noteShownStake("accept_duel", id, stake);
  function onChange() {
    const draft = builder.legalDraft();
    total.show(draft && accepting(draft), stake);
  }
  const smallPrint = h(
    "small",
    "",
    stake !== "0" && `You stake ${exactMoney(stake)}. `,
    set === "natomon" && "Your items wear. ",
    against.length > 1 && "The dice choose each side's order. ",
    "The fight follows with no other step.",
  );
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(
    signal,
    { set, owner, tierCap: tier_cap, mightCap: might_cap, against, onChange },
    total,
    smallPrint,
    actionButton("Accept duel", () => transact(accepting(builder.finish())), "primary large"),
  );
  return [offered, builder];
}
