import { batch, signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { browserStore, onSite, tabStore } from "../../common/site";
import {
  type AttentionReport,
  STUDY_SOCKET_PATH,
  type StudyAck,
  type StudyAuth,
  type StudyRefusal,
  type StudyView,
} from "../../generated";
import { t } from "../../generated/words/study";
import { RECONNECTING } from "../../play/link/reconnecting";
import { studyWords } from "../../words/lookup";
import { Outbox } from "./Outbox";
import { Tokens } from "./Tokens";

const ACK_TIMEOUT_MS = 10_000;
const RETRY_MS = 3000;

/** A participant's connection to the study. The server sends the current step, whole. */
export class StudyLink {
  readonly view = signal<StudyView | null>(null);
  readonly connected = signal(false);
  /** The server closed this tab to make room. It connects again at the next request. */
  readonly gaveWay = signal(false);
  readonly refusal = signal<StudyRefusal | null>(null);
  /** Exists from consent on, and is this participant's alone. */
  readonly outbox = signal<Outbox | null>(null);

  private readonly socket: Socket;
  private readonly tokens: Tokens;
  private returnCode = new URLSearchParams(location.hash.slice(1)).get("return");
  private attention: AttentionReport = { hidden: false, idle: false };

  constructor(study: string, parameters: Record<string, string>) {
    this.tokens = new Tokens(study, browserStore, tabStore);
    // A return link that is pasted over the study's own does not load the page by itself.
    addEventListener("hashchange", () => location.hash.includes("return=") && location.reload());
    const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const auth = (): StudyAuth => {
      const resume = this.view.value?.resume ?? this.tokens.own;
      const proofs = { resume, remembered: this.tokens.all, return_code: this.returnCode };
      return { study, parameters, client, ...proofs };
    };
    this.socket = io({
      path: onSite(STUDY_SOCKET_PATH),
      auth: (send) => send(auth()),
      forceNew: true,
      ...RECONNECTING,
    });
    this.socket
      .on("connect", () => {
        this.connected.value = true;
        this.gaveWay.value = false;
        this.refusal.value = null;
        this.report(this.attention);
      })
      .on("disconnect", (reason) => {
        this.connected.value = false;
        if (reason === "io server disconnect") this.retry();
      })
      .on("connect_error", (error: Error & { data?: StudyRefusal }) => {
        if (this.socket.active) return;
        this.refusal.value = error.data ?? {
          code: "bad_auth",
          message: t("refused.bad_auth"),
          words: {},
        };
        if (!this.view.value) studyWords.value = this.refusal.value.words;
        if (this.refusal.value.code === "busy") this.retry();
      })
      .on("step", (view: StudyView) => batch(() => this.onStep(view)))
      .on("gave_way", () => {
        this.gaveWay.value = true;
        this.socket.disconnect();
      })
      .on("replaced", ({ message }: { message: string }) => {
        this.refusal.value = { code: "replaced", message, words: {} };
        this.socket.disconnect();
      });
  }

  /** Resolves to null where the server cannot be reached. */
  readonly ask = async (event: string, payload: object = {}): Promise<StudyAck | null> => {
    if (this.gaveWay.value) await this.wake();
    if (!this.socket.connected) return null;
    const { id } = this.socket;
    try {
      return await this.socket.timeout(ACK_TIMEOUT_MS).emitWithAck(event, payload);
    } catch {
      if (this.socket.id === id) this.reconnect();
      return null;
    }
  };

  /** For what must arrive, however the connection fares. */
  post(event: string, payload: object, subject = event): void {
    this.outbox.value?.post({ event, payload, subject });
  }

  report(attention: AttentionReport): void {
    this.attention = attention;
    if (this.socket.connected) this.ask("attention", attention);
  }

  reconnect(): void {
    if (this.socket.connected) this.socket.disconnect().connect();
  }

  /** Hands this computer to the next participant. */
  forget(): void {
    this.tokens.forget(this.view.value?.resume);
    this.reopen();
  }

  /** Loads the link afresh, without any return code. */
  reopen(): void {
    this.socket.disconnect();
    history.replaceState(null, "", location.pathname + location.search);
    location.reload();
  }

  returnWith(code: string): void {
    this.returnCode = code;
    this.socket.disconnect().connect();
  }

  private wake(): Promise<unknown> {
    return new Promise((done) => {
      const settle = () => done(null);
      this.socket.once("connect", settle).once("connect_error", settle).connect();
    });
  }

  private onStep(view: StudyView): void {
    this.tokens.keep(view);
    if (view.participant && view.participant !== this.view.value?.participant) {
      const key = `teamcollab.outbox.${view.participant}`;
      this.outbox.value = new Outbox(this.ask, tabStore, key);
    }
    const outbox = this.outbox.value;
    if (outbox && view.step.kind === "end") outbox.clear();
    if (outbox && view.key !== this.view.value?.key) outbox.refusals.value = {};
    // Every sentence on the page is drawn again when these change.
    if (JSON.stringify(view.words) !== JSON.stringify(studyWords.value))
      studyWords.value = view.words;
    this.view.value = view;
  }

  /** The client library retries by itself, except where the server closed the connection. */
  private retry(): void {
    setTimeout(() => this.refusal.value?.code !== "replaced" && this.socket.connect(), RETRY_MS);
  }
}
