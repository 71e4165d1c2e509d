import { batch, computed, type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import { Hearsay } from "../../common/Hearsay";
import {
  isOnFloor,
  type Knower,
  type KnownObject,
  type KnownObjects,
  learn,
  look,
} from "../../common/knowledge";
import { firstSituation, follow, type Situation } from "../../common/situation";
import type {
  Event,
  Guide,
  Lobby,
  Nearby,
  PublicScenario,
  SeatState,
  Template,
} from "../../generated";
import { t } from "../../generated/words/play";
import { isTarget, type Target } from "../../map/scene";
import { type SeatEvent, SeatLink } from "../link/SeatLink";
import { Announcements } from "./Announcements";
import { isForNothing } from "./abilities";
import { type ChatLine, ChatReader } from "./chat";
import { Names } from "./Names";
import { good, type Notice, presenceNotice } from "./notices";
import { remembered } from "./remembered";
import { isIdle, isMootAfter, isOvertaken, obligations } from "./requests";
import { shareOf } from "./share";
import { Visits } from "./Visits";

const NOTICE_MS = 6000;
const NO_GUIDE: Guide = { kinds: {}, places: {}, openers: {} };
const NOTHING_NEARBY: Nearby = {
  ...{ sensing: [], reach: [], strength: [], sight: null },
  ...{ speed: 0, prospects: [], held_at: null, can_deliver: false },
};

type EventOf<Type> = Extract<Event, { type: Type }>;

/** Everything that this seat knows, built from its link. Panels read the signals. */
export abstract class Knowledge {
  readonly link: SeatLink;
  readonly announcements: Announcements;
  readonly visits: Visits;
  readonly names: Names = new Names(this);

  readonly state = signal<SeatState | null>(null);
  readonly objects = signal<KnownObjects>(new Map());
  readonly lines = signal<readonly ChatLine[]>([]);
  readonly votes = signal<Readonly<Record<string, boolean>>>({});
  readonly situation = computed(() => this.changedSituation.value ?? firstSituation(this.scenario));
  readonly notice = signal<Notice | null>(null);
  readonly selection = signal<Target | null>(null);
  /** The thing that the player last set out for. */
  readonly sought = signal<number | null>(null);
  /** The `seq` of each request that the player has waved away. */
  readonly dismissed: Signal<readonly number[]>;
  readonly obligations = computed(() => {
    const { requests, ...promised } = obligations(this.lines.value, this.now.tick, this.name);
    const standing = requests
      .filter(({ line }) => !this.dismissed.value.includes(line.seq))
      .filter((request) => !isOvertaken(request, this.objects.value))
      .filter((request) => !this.finished.value.some((job) => isMootAfter(request, job)))
      .filter((request) => !isIdle(request, this.now.me.carrying, this.lines.value))
      .filter(({ line }) => !line.asked || !isForNothing(this, line.asked));
    return { requests: standing, ...promised };
  });
  /** It lapses by the second, so that the lines are not read again at every state. */
  readonly share = computed(() =>
    shareOf(
      this.lines.value,
      this.second.value * TICKS_PER_SECOND,
      this.name,
      this.teammates.length === 1,
    ).filter(({ line }) => !this.dismissed.value.includes(line.seq)),
  );
  readonly status = computed(() => this.link.lobby.value?.status ?? "waiting");
  readonly playing = computed(() => this.status.value === "running" && this.link.alive.value);

  private readonly second = computed(() => Math.floor(this.now.tick / TICKS_PER_SECOND));
  private readonly changedSituation = signal<Situation | null>(null);
  private readonly finished = signal<readonly EventOf<"worked">[]>([]);
  private readonly newest = new Map<Event["type"], Signal<Event | null>>();
  private heard: Hearsay | null = null;
  private reader: ChatReader | null = null;
  private noticeTimer = 0;

  constructor(
    readonly token: string,
    private readonly usualTemplates: readonly Template[],
  ) {
    this.announcements = new Announcements(token);
    this.visits = new Visits(token);
    this.dismissed = remembered<readonly number[]>(token, "dismissed", []);
    this.link = new SeatLink(token, {
      state: (state) => {
        this.state.value = state;
        this.objects.value = look(this.objects.value, this.nearby.sight ?? [], this.knower);
        this.visits.note(this.scenario, this.sight, state.me, state.tick);
        this.announcements.age(state.tick);
        this.onState(state);
        if (this.link.isHandedOver.value) {
          this.tell(good(t("notice.yours_again", { robot: this.name })));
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

  /** Who can do what. The server works that out. */
  get guide(): Guide {
    return this.link.welcome.value?.guide ?? NO_GUIDE;
  }

  get templates(): readonly Template[] {
    return this.link.welcome.value?.templates ?? this.usualTemplates;
  }

  /** What is in each of the robot's ranges. The server works that out, walls included. */
  get nearby(): Nearby {
    return this.now.nearby ?? NOTHING_NEARBY;
  }

  /** How far this robot sees, or null if it sees everything. */
  get sight(): number | null {
    return this.scenario.profiles[this.name]?.sight ?? this.scenario.view_radius;
  }

  /** How far this robot is heard, or null for any distance. */
  get radioRange(): number | null {
    return this.scenario.profiles[this.name]?.radio ?? this.scenario.communication_radius;
  }

  /** It changes only along with `objects` or `lines`. */
  get hearsay(): Hearsay {
    this.objects.value;
    this.lines.value;
    this.heard ??= new Hearsay(this.scenario);
    return this.heard;
  }

  /** Whether hearers get a speaker's own words. */
  get isChatFree(): boolean {
    return this.scenario.chat === "free";
  }

  get teammates(): PublicScenario["team"] {
    return this.scenario.team.filter(({ name }) => name !== this.name);
  }

  /** Who holds a seat, if the team list says so. A label stands in the place of that. */
  holderOf(robot: string | null) {
    const seat = this.scenario.team.find(({ name }) => name === robot);
    return seat && seat.label === null ? seat.kind : null;
  }

  get role() {
    return this.scenario.team.find(({ name }) => name === this.name)?.role ?? null;
  }

  /** The object that the action bar is about: the load, else a near one, else the selected one. */
  get subject(): KnownObject | undefined {
    const { now, objects, nearby, selection, sought } = this;
    if (now.me.carrying !== null) return objects.value.get(now.me.carrying);
    const onFloor = [...objects.value.values()].filter(isOnFloor);
    const selected = onFloor.find(({ id }) => isTarget(selection.value, { id }));
    const numbers = [...nearby.sensing, ...nearby.reach];
    const near = numbers.flatMap((number) => onFloor.filter(({ id }) => id === number));
    const chosen =
      near.find(({ id }) => id === sought.value) ?? near.find((object) => object === selected);
    return chosen ?? near[0] ?? selected;
  }

  /** The seat's newest event of a type. */
  latest<Type extends Event["type"]>(type: Type): EventOf<Type> | null {
    return this.newestOf(type).value as EventOf<Type> | null;
  }

  tell(notice: Notice): void {
    this.notice.value = notice;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => {
      this.notice.value = null;
    }, NOTICE_MS);
  }

  protected abstract onState(state: SeatState): void;

  /**
   * Called for what happens from now on, and not for the history that a reload brings.
   * The event has not been taken in yet, so it can be compared with what was known.
   */
  protected abstract onEvent(event: Event): void;

  private get knower(): Knower {
    const { name, scenario } = this;
    return { name, robots: scenario.team.map((seat) => seat.name), rules: scenario };
  }

  private newestOf(type: Event["type"]): Signal<Event | null> {
    const newest = this.newest.get(type) ?? signal(null);
    this.newest.set(type, newest);
    return newest;
  }

  private onEvents(events: SeatEvent[]): void {
    // What comes before the first state is history, sent after a reload or a hand-over.
    if (!this.state.value || this.link.isHandedOver.value) {
      this.takeIn(events);
      return;
    }
    for (const event of events) {
      this.onEvent(event);
      this.takeIn([event]);
    }
  }

  private takeIn(events: SeatEvent[]): void {
    this.reader ??= new ChatReader(this);
    this.objects.value = learn(this.objects.value, events, this.knower);
    this.changedSituation.value = follow(this.situation.value, events);
    const lines = events.flatMap((event) => this.reader?.read(event) ?? []);
    if (lines.length) this.lines.value = [...this.lines.value, ...lines];
    this.announcements.take(lines);
    for (const event of events) {
      this.newestOf(event.type).value = event;
      this.hearsay.take(event);
      if (event.type === "arrived") this.visits.note(this.scenario, this.sight, event, event.tick);
      if (event.type === "worked" && event.done) {
        this.finished.value = [...this.finished.value, event];
      }
      if (event.type === "voted") {
        this.votes.value = { ...this.votes.value, [event.robot]: event.vote };
      }
    }
  }
}

function present<T>(value: T | null): T {
  if (value === null) throw new Error("The seat has not joined yet.");
  return value;
}
