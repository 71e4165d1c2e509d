import { computed, signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { onSite } from "../../common/site";
import {
  type Accepted,
  type ActionInput,
  type Answered,
  type Composed,
  type ConnectRefusal,
  type DriveInput,
  type Ended,
  type Event,
  type IceServer,
  type Lobby,
  PROTOCOL_VERSION,
  type Rejected,
  type Rendered,
  type Replaced,
  type Say,
  SEAT_TOKEN,
  type SeatState,
  type SeatWelcome,
  type Sequenced,
} from "../../generated";
import { changedWords } from "../../words/lookup";
import { DataChannel } from "./DataChannel";
import type { Phrase } from "./phrase";
import { RECONNECTING } from "./reconnecting";
import { upToDate } from "./welcome";

export type SeatEvent = Event & Sequenced;

export interface Listener {
  state(state: SeatState): void;
  events(events: SeatEvent[]): void;
}

const ACK_TIMEOUT_MS = 8000;
const RESEND_DRIVE_MS = 100;
/** States come every 100 ms, and every second one is answered. */
const HEARTBEAT_MS = 150;
/** With no state to answer for this long, the page has fallen silent and its robot has stopped. */
const SILENT_MS = 1500;
/** After this much more, the connection is given up for a new one. */
const DEAD_MS = 3500;
const RETRY_MS = 1000;
const UNAVAILABLE: Rejected = {
  ok: false,
  error: { code: "unavailable", message: "", suggestions: [] },
};

/** One seat's connection: reconnects by itself, and misses no event. */
export class SeatLink {
  readonly connected = signal(false);
  /** True once play has gone unheard for so long that the server must have stopped the robot. */
  readonly silent = signal(false);
  readonly alive = computed(() => this.connected.value && !this.silent.value);
  readonly welcome = signal<SeatWelcome | null>(null);
  readonly lobby = signal<Lobby | null>(null);
  readonly ended = signal<Ended | null>(null);
  /** Why the link is closed for good. */
  readonly refusal = signal<ConnectRefusal | null>(null);
  readonly replaced = signal<Replaced | null>(null);
  /** Someone else has the seat for now. The link asks for it until it is back, or play ends. */
  readonly isHandedOver = signal(false);
  readonly isReady = signal(false);

  private readonly socket: Socket;
  private channel: DataChannel | null = null;
  private offered = false;
  private lastSeq = 0;
  private lastN = 0;
  private newest: SeatState | null = null;
  private unechoed: (DriveInput & { n: number }) | null = null;
  private heartbeatAt = -Infinity;
  private resendTimer = 0;
  private silenceTimer = 0;
  private retryTimer = 0;

  constructor(
    token: string,
    private readonly listener: Listener,
  ) {
    const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
    // By this, a proxy chooses the session's host. Of any other text, no part may go into a URL.
    const session = SEAT_TOKEN.exec(token)?.[1];
    this.socket = io({
      path: onSite("/socket.io"),
      query: session ? { session } : {},
      forceNew: true,
      auth: (send) =>
        send({
          token,
          client,
          after: this.lastSeq,
          protocol: PROTOCOL_VERSION,
          person: true,
          heartbeat: true,
        }),
      ...RECONNECTING,
    });
    this.socket
      .on("connect", () => {
        this.connected.value = true;
      })
      .on("disconnect", (reason) => this.onDisconnect(reason))
      .on("connect_error", (error: Error & { data?: ConnectRefusal }) => {
        if (this.socket.active) return;
        const refusal = error.data ?? {
          code: "bad_auth",
          message: error.message,
          may_return: false,
        };
        if (!refusal.may_return) this.refusal.value = refusal;
        this.onSeatLost(refusal);
      })
      .on("welcome", (sent: SeatWelcome) => {
        const welcome = upToDate(sent);
        changedWords.value = welcome.words;
        this.welcome.value = welcome;
        if (this.isReady.value) this.socket.emit("ready");
        if (welcome.ice_servers && !this.offered) this.upgrade(welcome.ice_servers);
      })
      .on("lobby", (lobby: Lobby) => {
        this.lobby.value = lobby;
        this.watchForSilence();
        if (lobby.status !== "waiting" && !this.isReady.value) this.ready();
      })
      .on("events", (events: SeatEvent[]) => {
        this.lastSeq = events.at(-1)?.seq ?? this.lastSeq;
        listener.events(events);
      })
      .on("state", (state: SeatState) => this.onState(state))
      .on("ended", (ended: Ended) => {
        this.ended.value = ended;
        this.socket.disconnect();
      })
      .on("replaced", (replaced: Replaced) => {
        if (!replaced.may_return) this.replaced.value = replaced;
        this.socket.disconnect();
        this.onSeatLost(replaced);
      });
  }

  ready(): void {
    this.isReady.value = true;
    if (this.socket.connected) this.socket.emit("ready");
  }

  /** Leaves the seat for good. */
  close(): void {
    this.socket.disconnect();
    for (const timer of [this.resendTimer, this.silenceTimer, this.retryTimer]) clearTimeout(timer);
  }

  /** The number of the newest action. It comes back in a state once it has been applied. */
  get newestN(): number {
    return this.lastN;
  }

  act(action: Exclude<ActionInput, DriveInput>): Promise<Accepted | Rejected> {
    return this.ask("act", { ...action, n: ++this.lastN });
  }

  /** With `typed`, `text` is its meaning. Without, the words are read with `object` selected. */
  say(said: Omit<Say, "type"> & { object?: number | null }): Promise<Accepted | Rejected> {
    return this.act({ type: "say", ...said });
  }

  /** Returns the drive's number, which comes back as `last_move_n`. */
  drive(drive: DriveInput): number {
    this.unechoed = { ...drive, n: ++this.lastN };
    this.sendDrive();
    return this.lastN;
  }

  compose(text: string, object: number | null): Promise<Composed | Rejected> {
    return this.ask("compose", { text, object });
  }

  render(messages: Phrase[]): Promise<Rendered | Rejected> {
    return this.ask("render", { messages });
  }

  /** Never queues: an action that arrived after a reconnect would come as a surprise. */
  private async ask<Answer>(event: string, payload: object): Promise<Answer | Rejected> {
    if (!this.socket.connected) return UNAVAILABLE;
    const { id } = this.socket;
    try {
      return await this.socket.timeout(ACK_TIMEOUT_MS).emitWithAck(event, payload);
    } catch {
      // States on the data channel can hide a dead socket from the silence timer.
      if (event === "act" && this.socket.id === id) this.reconnect();
      return UNAVAILABLE;
    }
  }

  private sendDrive(): void {
    clearTimeout(this.resendTimer);
    if (!this.unechoed || !this.socket.connected) return;
    if (this.channel?.working) {
      this.channel.send(this.unechoed);
      this.resendTimer = window.setTimeout(() => this.sendDrive(), RESEND_DRIVE_MS);
    } else {
      this.socket.emit("act", this.unechoed);
      this.unechoed = null;
    }
  }

  private onState(state: SeatState): void {
    this.heartbeat();
    if (state.epoch === this.newest?.epoch && state.tick < this.newest.tick) return;
    // After a power cut, the server numbers on from the last event that reached its disk.
    if (state.epoch !== this.newest?.epoch) this.lastSeq = Math.min(this.lastSeq, state.last_seq);
    this.newest = state;
    if (this.unechoed && (state.last_move_n ?? 0) >= this.unechoed.n) this.unechoed = null;
    this.watchForSilence();
    this.listener.state(state);
    if (state.status !== "finished") this.isHandedOver.value = false;
  }

  private onSeatLost({ may_return }: { may_return: boolean }): void {
    this.isHandedOver.value = may_return;
    if (may_return) this.connectSoon();
  }

  private connectSoon(): void {
    clearTimeout(this.retryTimer);
    this.retryTimer = window.setTimeout(() => this.socket.connect(), RETRY_MS);
  }

  /** Called for each state, and not by a timer, which a hidden tab would throttle. */
  private heartbeat(): void {
    if (performance.now() - this.heartbeatAt < HEARTBEAT_MS) return;
    this.heartbeatAt = performance.now();
    this.channel?.heartbeat();
    if (!this.channel?.working && this.socket.connected) this.socket.emit("heartbeat");
  }

  private watchForSilence(): void {
    const after = (ms: number, then: () => void) => {
      // In two stages, so that a page that was itself stalled first reads what is waiting for it.
      this.silenceTimer = window.setTimeout(() => {
        this.silenceTimer = window.setTimeout(then, ms / 2);
      }, ms / 2);
    };
    clearTimeout(this.silenceTimer);
    this.silent.value = false;
    if (this.lobby.value?.status !== "running") return;
    after(SILENT_MS, () => {
      this.silent.value = true;
      after(DEAD_MS, () => this.reconnect());
    });
  }

  private reconnect(): void {
    if (this.socket.connected) this.socket.disconnect().connect();
  }

  private onDisconnect(reason: Socket.DisconnectReason): void {
    this.connected.value = false;
    this.channel?.close();
    this.channel = null;
    this.offered = false;
    this.unechoed = null;
    // The client library retries by itself in every case but this one.
    if (reason === "io server disconnect") this.connectSoon();
  }

  private async upgrade(servers: IceServer[]): Promise<void> {
    this.offered = true;
    try {
      this.channel = new DataChannel(servers, (state) => this.onState(state));
      await this.channel.open(async (sdp) => {
        const answer = await this.ask<Answered>("rtc_offer", { sdp });
        return answer.ok ? answer.sdp : null;
      });
    } catch (error) {
      console.info("Playing without WebRTC:", error);
    }
  }
}
