import { computed, signal } from "@preact/signals";
import { type KnownObjects, learn } from "../../common/knowledge";
import { firstSituation, follow, type Situation } from "../../common/situation";
import { type ObjectSeen, TICKS_PER_SECOND } from "../../generated";
import { KINDS } from "../../generated/kinds";
import type { Target } from "../../map/scene";
import type { Entry } from "./entries";
import { Playback } from "./Playback";
import type { Recording, Track } from "./Recording";
import type { Source } from "./Source";
import { countUpTo, latest } from "./ticks";

/** A recording as it is being looked at: when, through whose eyes, and what was so by then. */
export class Replay {
  readonly playback: Playback;
  /** Null for the truth. */
  readonly viewer = signal<Track | null>(null);
  readonly trailSeconds = signal(30);
  readonly selection = signal<Target | null>(null);

  /** The log of whoever is looking, to its end. Each growth gives a new list. */
  readonly entries = computed((): readonly Entry[] => {
    this.entryCount.value;
    return [...(this.viewer.value ?? this.recording).entries];
  });

  /** What the chosen robot had seen, sensed and been told of the objects. */
  readonly known = computed((): KnownObjects => {
    const viewer = this.viewer.value;
    if (!viewer) return new Map();
    const { seats, scenario } = this.recording.header;
    const me = { name: viewer.name, robots: Object.keys(seats), rules: scenario };
    return learn(new Map(), viewer.events.slice(0, this.eventsSoFar.value), me);
  });

  /** Where each object truly was, and with whom. */
  readonly trueObjects = computed((): ObjectSeen[] => {
    this.changesSoFar.value;
    const tick = this.playback.tick.peek();
    const now = [...this.recording.truth.objects.values()].flatMap(
      (each) => latest(each, tick) ?? [],
    );
    return now.sort((a, b) => a.object - b.object);
  });

  /** The doors, the score, the order and the radio: as they were, or as the chosen robot knew. */
  readonly situation = computed((): Situation => {
    const { events } = this.viewer.value ?? this.recording.truth;
    const first = firstSituation(this.recording.header.scenario);
    return follow(first, events.slice(0, this.eventsSoFar.value));
  });

  // These counts change far less often than the tick, and so spare the work above.
  private readonly entryCount = computed(() => {
    this.source.bytes.value;
    return (this.viewer.value ?? this.recording).entries.length;
  });
  private readonly eventsSoFar = computed(() =>
    this.soFar((this.viewer.value ?? this.recording.truth).events),
  );
  private readonly changesSoFar = computed(() => {
    this.source.bytes.value;
    return [...this.recording.truth.objects.values()].reduce(
      (sum, each) => sum + this.soFar(each),
      0,
    );
  });

  constructor(
    readonly source: Source,
    readonly recording: Recording,
  ) {
    this.playback = new Playback(source, recording);
  }

  isRoutine({ kind, messages, typed }: Entry): boolean {
    if (typed) return false;
    if (!messages?.length) return kind === "detail";
    // A later release's recording may hold kinds that this viewer lacks.
    return messages.every((message) => KINDS[message.kind]?.routine);
  }

  /** Whole seconds from now until a deadline, if there is one. */
  secondsUntil(tick: number | null | undefined): number | null {
    return tick
      ? Math.max(0, Math.ceil((tick - this.playback.tick.value) / TICKS_PER_SECOND))
      : null;
  }

  /** How many of a growing list's items have happened by now. */
  soFar(items: readonly { tick: number }[]): number {
    this.source.bytes.value;
    return countUpTo(items, this.playback.tick.value);
  }
}
