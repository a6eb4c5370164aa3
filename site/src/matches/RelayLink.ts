// A match's WebSocket, which comes back by itself for as long as it is wanted.

import { attempt, sentence, sleep } from "../lib";
import { socketAt } from "../server";

const RECONNECT_MS = 1000;
/** The relay speaks every 8 s. A dead link is replaced before a silent opponent may be hurried. */
const LONGEST_SILENCE_MS = 18_000;

export class RelayLink {
  private socket: WebSocket | null = null;
  private isWanted = false;
  private isResting = false;
  private heardAt = 0;
  /** Why the relay last closed the connection, until it takes another. */
  refusal: string | null = null;

  constructor(
    private id: number,
    private onConnection: (isConnected: boolean) => void,
    private onMessage: (message: string) => void,
  ) {}

  /** Call it every second or so, since it also ends a connection that has fallen silent. */
  want(isWanted: boolean): void {
    this.isWanted = isWanted;
    if (!isWanted) this.refusal = null;
    if (!isWanted || performance.now() - this.heardAt > LONGEST_SILENCE_MS) void this.renew();
    if (!isWanted || this.socket || this.isResting) return;
    const socket = socketAt(`/play/matches/${this.id}/relay`);
    [this.socket, this.heardAt] = [socket, performance.now()];
    socket.onopen = () => this.onConnection(true);
    socket.onclose = () => this.renew();
    socket.onmessage = ({ data }) => {
      const { type, message } = attempt(() => JSON.parse(data)).value ?? {};
      this.refusal = type === "refused" ? `The relay refused this connection. ${sentence(message)}` : null;
      this.heardAt = performance.now();
      this.onMessage(data);
    };
  }

  send(message: string): void {
    this.socket?.send(message);
  }

  /** Closes the connection, and opens another after a rest if one is still wanted. */
  async renew(): Promise<void> {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    [this.socket, this.isResting] = [null, true];
    this.onConnection(false);
    await sleep(RECONNECT_MS);
    this.isResting = false;
    this.want(this.isWanted);
  }
}
