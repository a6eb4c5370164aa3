// Signs and sends the transactions of a match under way, when the wasm's `Errand` says so.

import { Errand, hasLostRace } from "#play";
import { accountAt, signsUnprompted } from "../accounts";
import { PlayError, isCancellation, sentence } from "../lib";
import { awaitsBlock, entries, transactAtOnce, troubles } from "../outbox";
import type { Action } from "../server";

/** How the match's transaction stands. */
export interface ErrandState {
  /** One is being signed, or no look at the chain has shown its effect yet. */
  busy: boolean;
  /** The wallet is waiting for the player. */
  prompting: boolean;
  /** Why the duty is not sent. */
  problem: string | null;
  /** It is not tried again until the player asks. */
  held: boolean;
}

export class Courier {
  readonly errand = new Errand();
  private signing: { stop: AbortController; isDuty: boolean; isPrompting: boolean } | null = null;
  private problem: string | null = null;
  /** The hash of the last duty that was sent. */
  private awaited?: string;

  constructor(
    private id: number,
    private address: string,
    private ended: AbortSignal,
    private onChange: () => void,
  ) {}

  get state(): ErrandState {
    const prompting = this.signing?.isPrompting ?? false;
    return { busy: this.errand.isBusy(), prompting, problem: this.problem, held: this.errand.isHeld() };
  }

  /** `duty` is what the plan asks for now, and `block` is the best one. */
  perform(duty: Action | null, block: number): void {
    const sent = entries.value.filter(({ account }) => account === this.address);
    const last = sent.find(({ hash }) => hash === this.awaited);
    if (duty && last?.error && !last.has_lost_race)
      this.setBack(last.error.message, !signsUnprompted(this.address));
    if (!duty) this.problem = null;
    // Someone else has done it, so a prompt that is still open must cost nothing.
    if (!duty && this.signing?.isDuty) this.signing.stop.abort();

    const pool = sent.filter((entry) => awaitsBlock(entry) && !troubles.value[entry.hash]?.lasting);
    const has_own = pool.some(({ about }) => about.is_match_step && about.match === this.id);
    const traffic = { is_signing: this.signing !== null, has_own, has_any: pool.length > 0 };
    const tip = this.errand.next(duty !== null, traffic, block, performance.now());
    if (duty && tip !== undefined) void this.send(duty, true, tip || undefined);
  }

  retry(): void {
    this.problem = null;
    this.errand.release(performance.now());
    this.onChange();
  }

  /** Only an action that the player chose to send can throw. */
  async send(action: Action, isDuty = false, replace?: number): Promise<void> {
    if (this.signing) return;
    const signing = (this.signing = { stop: new AbortController(), isDuty, isPrompting: false as boolean });
    const cancelled = AbortSignal.any([this.ended, signing.stop.signal]);
    const onPrompt = () => ((signing.isPrompting = true), this.onChange());
    this.onChange();
    try {
      const sender = accountAt(this.address);
      if (!sender) throw new Error("Connect the wallet that plays this match.");
      await transactAtOnce(action, sender, cancelled, onPrompt, replace);
      this.problem = null;
      if (isDuty) this.awaited = entries.value.findLast(({ account }) => account === this.address)?.hash;
    } catch (error) {
      if (cancelled.aborted || (error instanceof PlayError && hasLostRace(action, error.code))) return;
      if (!isDuty) throw error;
      if (isCancellation(error)) this.setBack("You cancelled its transaction.", true);
      else this.setBack(error, signing.isPrompting);
    } finally {
      this.signing = null;
      this.onChange();
    }
  }

  private setBack(cause: unknown, hasAskedPlayer: boolean): void {
    [this.problem, this.awaited] = [sentence(cause), undefined];
    this.errand.failed(hasAskedPlayer, performance.now());
  }
}
