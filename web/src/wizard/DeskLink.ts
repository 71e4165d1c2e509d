import { signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { browserStore, onSite, tabStore } from "../common/site";
import {
  type AboutPost,
  type Rest,
  STAFF_SOCKET_PATH,
  type StaffAuth,
  type StaffRefusal,
  type StaffView,
} from "../generated";
import { RECONNECTING } from "../play/link/reconnecting";

const NAME = "teamcollab.wizard.name";
const RESTING = "teamcollab.wizard.resting";
const RETRY_MS = 1000;

/** A wizard's connection to the study. The server sends all that they are to see, whole. */
export class DeskLink {
  /** Null until they have gone on duty in this tab. A reload keeps it. */
  readonly name = signal(tabStore.getItem(NAME));
  /** The one that was last used in this browser. */
  readonly usualName = browserStore.getItem(NAME) ?? "";
  readonly view = signal<StaffView | null>(null);
  readonly connected = signal(false);
  readonly refusal = signal<StaffRefusal | null>(null);
  private readonly socket: Socket;

  constructor(
    readonly study: string,
    readonly secret: string,
  ) {
    const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const auth = (): StaffAuth => {
      const resting = tabStore.getItem(RESTING) === "true";
      return { study, secret, kind: "wizard", name: this.name.value ?? "", client, resting };
    };
    this.socket = io({
      path: onSite(STAFF_SOCKET_PATH),
      auth: (send) => send(auth()),
      forceNew: true,
      autoConnect: this.name.value !== null,
      ...RECONNECTING,
    });
    this.socket
      .on("view", (view: StaffView) => {
        tabStore.setItem(RESTING, String(view.resting));
        this.connected.value = true;
        this.view.value = view;
      })
      .on("disconnect", (reason) => {
        this.connected.value = false;
        if (reason === "io server disconnect") setTimeout(() => this.socket.connect(), RETRY_MS);
      })
      .on("connect_error", (error: Error & { data?: StaffRefusal }) => {
        if (!this.socket.active)
          this.refuse(error.data ?? { code: "bad_auth", message: error.message });
      })
      .on("replaced", (refusal: StaffRefusal) => this.refuse(refusal));
  }

  start(name: string): void {
    for (const storage of [tabStore, browserStore]) storage.setItem(NAME, name);
    this.name.value = name;
    this.socket.connect();
  }

  /** Loads the page afresh, at the question of their name. */
  startAgain(): void {
    tabStore.removeItem(NAME);
    location.reload();
  }

  ask(event: "take" | "leave" | "rest", payload: AboutPost | Rest): void {
    if (this.socket.connected) this.socket.emit(event, payload);
  }

  private refuse(refusal: StaffRefusal): void {
    this.refusal.value = refusal;
    this.socket.disconnect();
  }
}
