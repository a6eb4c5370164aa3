// The input and output of one match client: the chain, the relay, storage and transactions.
// Every decision is the wasm's.

import { MatchClient, type MatchPlan } from "#play";
import { signal } from "@preact/signals";
import { me, signsUnprompted } from "../accounts";
import { hasCode, randomBytes, sentence, unlessAborted, until } from "../lib";
import type { Action, Battle, Schemas } from "../server";
import { chain, config, get, isConnected, onChange, tips } from "../server";
import { Courier, type ErrandState } from "./Courier";
import { RelayLink } from "./RelayLink";
import { type Seat, saveSeat } from "./seats";
import { keyOf } from "./sides";

export interface MatchState {
  match: Schemas["SightedMatch"];
  plan: MatchPlan;
  battle: Battle | null;
  /** What the player may choose to send, with a seat or without. */
  offer: Action | null;
  /** Whether running out of time would be a forfeit, and not a refund. */
  hasBegun: boolean;
  /** What stands in the way of play. */
  trouble: string | null;
  /** A spectator has none. */
  errand: ErrandState | null;
  resigning: boolean;
}

/** A `spent` seat is of no more use. A `displaced` seat's opening was not final, and a reorg took its id. */
export type Ending = "spent" | "displaced" | "stopped";

const TICK_MS = 1000;

export class Runner {
  /** Null until the chain has first been read. */
  readonly state = signal<MatchState | null>(null);
  /** Nothing is saved or signed once this has settled. */
  readonly ended: Promise<Ending>;
  private client: MatchClient;
  private courier: Courier | null;
  private relay: RelayLink;
  private match?: MatchState["match"];
  private troubles: { storage?: string; chain?: string } = {};
  private resigning = false;
  private hasStopped = false;
  /** Only an event can make a match exist. */
  private isMissing = false;
  /** Whether the feed has told of the match since the last look began, and the chain's tips then. */
  private isTouched = signal(true);
  private lookedAt = "";
  /** Each input's consequences wait for the last one's, so that saves can't overtake each other. */
  private reacting = Promise.resolve();

  /** A spectator has no seat. Hold a seat's lock until `ended`. */
  constructor(
    private id: number,
    private seat: Seat | null,
    private stop: AbortSignal,
  ) {
    const isUnprompted = seat !== null && signsUnprompted(seat.account);
    const client = (this.client = new MatchClient(
      config().contract,
      id,
      seat?.text,
      randomBytes(),
      isUnprompted,
    ));
    this.courier = seat && new Courier(id, seat.account, stop, () => this.input());
    const onConnection = (isOpen: boolean) => this.input(() => client.setConnected(isOpen));
    this.relay = new RelayLink(id, onConnection, (message) => this.input((now) => client.hear(message, now)));
    for (const sign of seat && !isUnprompted ? ["click", "keyup"] : [])
      addEventListener(sign, () => this.input((now) => client.attended(now)), { signal: stop });
    this.ended = this.run();
  }

  choose = (step: number, choice: string): void => this.input((now) => this.client.choose(step, choice, now));
  resign = (): void => this.input((now) => (this.client.resign(now), (this.resigning = true)));
  send = async (action: Action): Promise<void> => this.courier?.send(action);
  retry = (): void => this.courier?.retry();

  private input(feed?: (now: number) => unknown): void {
    if (this.hasStopped || this.stop.aborted) return;
    feed?.(performance.now());
    this.client.tick(performance.now());
    this.reacting = this.reacting.then(() => this.react()).catch(reportError);
  }

  private async react(): Promise<void> {
    await this.save();
    const { client, courier, relay, match, troubles, resigning } = this;
    if (this.hasStopped || this.stop.aborted || !match) return;
    for (const message of client.outgoing()) relay.send(message);
    // After a reorg the client unwants the socket once, and so joins again under the new acceptance.
    relay.want(client.wantsRelay());
    const plan = client.plan(performance.now());
    if (!plan) return;
    courier?.perform(plan.duty, Math.max(match.block, chain.value?.best ?? 0));
    const trouble = troubles.storage ?? troubles.chain ?? relay.refusal;
    const offer = (!this.seat && me.value ? client.offerWithoutSeat(me.value.address) : plan.offer) ?? null;
    const [battle, hasBegun, errand] = [client.battle() ?? null, client.hasBegun(), courier?.state ?? null];
    this.state.value = { match, plan, battle, offer, hasBegun, trouble, errand, resigning };
  }

  /** If it fails, the client lets nothing out, and the next tick tries again. */
  private async save(): Promise<void> {
    const { client, seat, troubles } = this;
    try {
      for (let text = client.unsaved(); seat && text; text = client.unsaved()) {
        await saveSeat(seat.key, { text, created: seat.created });
        client.saved(text);
      }
      delete troubles.storage;
    } catch (error) {
      troubles.storage = sentence(error);
    }
  }

  /** A block with no event of the match matters only to a running clock, a deadline or finality. */
  private isLookDue(): boolean {
    const { match, plan } = this.state.value ?? {};
    if (this.isTouched.value || this.isMissing) return this.isTouched.value;
    if (!match || this.troubles.chain || !isConnected.value || !chain.value) return true;
    if (match.length > this.client.length() || this.courier?.errand.wantsLook(performance.now())) return true;
    const hasExpired = plan?.phase === "open" && chain.value.time > (match.deadline ?? Infinity);
    return (
      tips.value !== this.lookedAt &&
      (match.late_side !== null || hasExpired || match.final_status !== match.status)
    );
  }

  private async look(): Promise<Ending | undefined> {
    const { id, client, seat, troubles } = this;
    const began = performance.now();
    [this.isTouched.value, this.isMissing, this.lookedAt] = [false, false, tips.value];
    const seen = await unlessAborted(this.stop, get("/play/matches/{id}", { id, held: client.length() }));
    if (seat?.id === null && keyOf(seen, seat.account) !== seat.key) return "displaced";
    // Whatever cut the server off may have cut the socket too, and left it looking open.
    if (troubles.chain && this.state.value?.plan.connected) void this.relay.renew();
    let hasPart = true;
    this.input((now) => {
      hasPart = client.see(seen.sighting, now);
      this.resigning &&= seen.keys[1] === this.match?.keys[1];
      this.match = seen;
      this.courier?.errand.looked(began);
      delete troubles.chain;
    });
    if (seen.length > client.length()) void this.takePrunedProof();
    await this.reacting;
    if (!hasPart || this.state.value?.plan.phase === "over") return "spent";
  }

  /** The node no longer has the block that carried it. If the index has not either, the next look asks again. */
  private async takePrunedProof(): Promise<void> {
    const proof = (await get("/v1/matches/{id}", { id: this.id }).catch(() => null))?.proof;
    if (proof) this.input((now) => this.client.takeProof(proof, now));
  }

  /** The client ticks each second, so that the bot moves for a player whose time runs short. */
  private async run(): Promise<Ending> {
    const stopListening = onChange(({ everything, onChain }) => {
      const contests = onChain.flatMap((block) => block.contests);
      if (everything || contests.some(({ kind, id }) => kind === "match" && id === this.id))
        this.isTouched.value = true;
    });
    let ending: Ending | void = undefined;
    while (!ending && !this.stop.aborted) {
      try {
        ending = this.isLookDue() ? await this.look() : this.input();
      } catch (error) {
        this.isMissing = hasCode(error, "no_such_match");
        if (this.seat?.id === null && this.isMissing) ending = "displaced";
        else this.input(() => (this.troubles.chain = sentence(error)));
      }
      if (!ending)
        await unlessAborted(
          this.stop,
          until(() => this.isTouched.value, TICK_MS),
        ).catch(() => {});
    }
    stopListening();
    this.hasStopped = true;
    this.relay.want(false);
    await this.reacting;
    this.client.free();
    return ending ?? "stopped";
  }
}
