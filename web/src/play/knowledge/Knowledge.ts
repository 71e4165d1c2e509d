import { batch, computed, type Signal, signal } from "@preact/signals";
import {
  isOnFloor,
  type Knower,
  type KnownObject,
  type KnownObjects,
  learn,
  look,
} from "../../common/knowledge";
import type {
  Event,
  Lobby,
  Nearby,
  PublicScenario,
  SeatState,
  Started,
  Template,
} from "../../generated";
import { isTarget, type Target } from "../../map/scene";
import { type SeatEvent, SeatLink } from "../link/SeatLink";
import { Announcements } from "./Announcements";
import { type ChatLine, ChatReader } from "./chat";
import { type Notice, noticeOf, presenceNotice } from "./notices";
import { remembered } from "./remembered";
import { isOvertaken, obligations } from "./requests";

const NOTICE_MS = 6000;
const NOTHING_NEARBY: Nearby = { sensing: [], reach: [], strength: [], sight: null };

/** Everything that this seat knows, built from its link. Panels read the signals. */
export abstract class Knowledge {
  readonly link: SeatLink;
  readonly announcements: Announcements;

  readonly state = signal<SeatState | null>(null);
  readonly objects = signal<KnownObjects>(new Map());
  readonly lines = signal<readonly ChatLine[]>([]);
  readonly votes = signal<Readonly<Record<string, boolean>>>({});
  readonly sensor = signal<Started | null>(null);
  /** The team's quality so far, where the scenario reveals it during play. */
  readonly quality = signal<number | null>(null);
  /** The speaker chosen, on a radio that carries one at a time. */
  readonly listeningTo = signal<string | null>(null);
  readonly notice = signal<Notice | null>(null);
  readonly selection = signal<Target | null>(null);
  /** The `seq` of each request that the player has waved away. */
  readonly dismissed: Signal<readonly number[]>;
  readonly obligations = computed(() => {
    const { requests, promise } = obligations(this.lines.value, this.now.tick, this.name);
    const standing = requests
      .filter(({ line }) => !this.dismissed.value.includes(line.seq))
      .filter((request) => !isOvertaken(request, this.objects.value));
    return { requests: standing, promise };
  });
  readonly status = computed(() => this.link.lobby.value?.status ?? "waiting");
  readonly playing = computed(() => this.status.value === "running" && this.link.alive.value);

  private reader: ChatReader | null = null;
  private noticeTimer = 0;

  constructor(
    readonly token: string,
    readonly templates: readonly Template[],
  ) {
    this.announcements = new Announcements(token);
    this.dismissed = remembered<readonly number[]>(token, "dismissed", []);
    this.link = new SeatLink(token, {
      state: (state) => {
        this.state.value = state;
        this.objects.value = look(this.objects.value, this.nearby.sight ?? [], this.knower);
        this.onState(state);
        if (this.link.isHandedOver.value) {
          this.tell({ tone: "good", text: `Robot ${this.name} is yours again.` });
        }
      },
      events: (events) => batch(() => this.onEvents(events)),
    });
    let before: Lobby | null = null;
    this.link.lobby.subscribe((lobby) => {
      const notice =
        before && lobby && this.state.peek() && presenceNotice(before, lobby, this.name);
      if (notice) this.tell(notice);
      before = lobby;
    });
  }

  /** These three exist from the first state on, and nothing that reads them is shown before. */
  get scenario(): PublicScenario {
    return present(this.link.welcome.value).scenario;
  }

  get name(): string {
    return present(this.link.welcome.value).robot;
  }

  get now(): SeatState {
    return present(this.state.value);
  }

  /** What is in each of the robot's ranges. The server works that out, walls included. */
  get nearby(): Nearby {
    return this.now.nearby ?? NOTHING_NEARBY;
  }

  get teammates(): PublicScenario["team"] {
    return this.scenario.team.filter(({ name }) => name !== this.name);
  }

  get role() {
    return this.scenario.team.find(({ name }) => name === this.name)?.role ?? null;
  }

  /** The object that the action bar is about: the load, else a near one, else the selected one. */
  get subject(): KnownObject | undefined {
    const { now, objects, nearby, selection } = this;
    if (now.me.carrying !== null) return objects.value.get(now.me.carrying);
    const onFloor = [...objects.value.values()].filter(isOnFloor);
    const selected = onFloor.find(({ id }) => isTarget(selection.value, { id }));
    const near = nearby.sensing.flatMap((number) => onFloor.filter(({ id }) => id === number));
    return near.find((object) => object === selected) ?? near[0] ?? selected;
  }

  tell(notice: Notice): void {
    this.notice.value = notice;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => {
      this.notice.value = null;
    }, NOTICE_MS);
  }

  protected abstract onState(state: SeatState): void;

  /** Called for what happens from now on, and not for the history that a reload brings. */
  protected abstract onEvent(event: Event): void;

  private get knower(): Knower {
    const { name, scenario } = this;
    return { name, robots: scenario.team.map((seat) => seat.name), rules: scenario };
  }

  private onEvents(events: SeatEvent[]): void {
    this.reader ??= new ChatReader(this.name);
    this.objects.value = learn(this.objects.value, events, this.knower);
    const lines = events.flatMap((event) => this.reader?.read(event) ?? []);
    if (lines.length) this.lines.value = [...this.lines.value, ...lines];
    this.announcements.take(lines);
    for (const event of events) {
      if (event.type === "started") this.sensor.value = event;
      if (event.type === "listening") this.listeningTo.value = event.robot;
      if (event.type === "revealed") this.quality.value = event.tqw;
      if (event.type === "voted") {
        this.votes.value = { ...this.votes.value, [event.robot]: event.vote };
      }
      // What comes before the first state is history, sent after a reload or a hand-over.
      if (!this.state.value || this.link.isHandedOver.value) continue;
      const notice = noticeOf(event, this.scenario);
      if (notice) this.tell(notice);
      this.onEvent(event);
    }
  }
}

function present<T>(value: T | null): T {
  if (value === null) throw new Error("The seat has not joined yet.");
  return value;
}
