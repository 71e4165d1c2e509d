import type {
  Event,
  EventRecord,
  Header,
  ObjectSeen,
  PosesRecord,
  PresenceRecord,
  RecordingLine,
  Result,
  SceneRecord,
  Seat,
} from "../../generated";
import { distance, type Point } from "../../map/scene";
import { type Entry, entryOfEvent, entryOfRecord, verdictOf } from "./entries";

const TRAIL_STEP_M = 0.15;

/** From `tick` until the next one, this is who held a robot and whether they were there. */
export interface Tenure {
  tick: number;
  seat: Seat;
  presence: PresenceRecord["presence"] | "failed";
}

/** One robot's part of a recording. Every list is in order of time. */
export interface Track {
  name: string;
  /** Whether its controller was told the truth. */
  privileged: boolean;
  events: Event[];
  entries: Entry[];
  tenures: Tenure[];
  trail: (Point & { tick: number })[];
}

/** A recording, sorted into lists that can be searched by tick. It grows as lines arrive. */
export class Recording {
  readonly tracks: Track[];
  readonly poses: PosesRecord[] = [];
  /** What truly became of each object, by its number less one. */
  readonly objectHistories: ObjectSeen[][];
  readonly entries: Entry[] = [];
  result: Result | null = null;
  lastTick = 0;
  isPaused = false;

  constructor(
    readonly header: Header,
    readonly scene: SceneRecord,
  ) {
    this.tracks = Object.entries(header.seats).map(([name, seat]) => ({
      name,
      privileged: header.privileged?.includes(name) ?? false,
      events: [],
      entries: [],
      tenures: [{ tick: 0, seat, presence: "connected" }],
      trail: [],
    }));
    this.objectHistories = scene.objects.map(({ object, x, y }) => [
      { type: "object", tick: 0, object, x, y, status: "resting", robot: null },
    ]);
  }

  track(name: string): Track {
    const track = this.tracks.find((each) => each.name === name);
    if (!track) throw new Error(`there is no robot ${name}`);
    return track;
  }

  /** Kinds of record and event that came after this viewer was built are passed over. */
  add(line: Exclude<RecordingLine, Header>): void {
    if (!(line.tick >= this.lastTick)) throw new Error("its tick is missing or out of order");
    if (line.record === "poses") this.addPoses(line);
    else if (line.record === "event") this.addEvent(line);
    else if (line.record === "result") this.result = line.result;
    else if (line.record === "status") this.isPaused = line.status === "paused";
    else if (line.record === "control") this.changeTenure(line, line.seat, "connected");
    else if (line.record === "error") this.changeTenure(line, null, "failed");
    else if (line.record === "presence" && !this.changeTenure(line, null, line.presence)) return;
    const entry = entryOfRecord(line);
    if (entry) this.entries.push(entry);
    this.lastTick = line.tick;
  }

  private addPoses(line: PosesRecord): void {
    this.tracks.forEach(({ trail }, index) => {
      const pose = line.poses[index];
      if (pose?.length !== 3 || !pose.every(Number.isFinite)) throw new Error("a pose is wrong");
      const point = { tick: line.tick, x: pose[0], y: pose[1] };
      const last = trail.at(-1);
      if (!last || distance(last, point) >= TRAIL_STEP_M) trail.push(point);
    });
    this.poses.push(line);
  }

  private addEvent({ to, event }: EventRecord): void {
    const [first = ""] = to;
    const entry = entryOfEvent(event, first);
    for (const name of to) {
      const track = this.track(name);
      track.events.push(event);
      if (entry) track.entries.push(entry);
    }
    // A sighting is true whoever makes it; `missing` says only where the object is not.
    if (event.type === "object" && event.status !== "missing")
      this.historyOf(event.object).push(event);
    if (event.type === "unloaded") this.land(event.tick, event.object, first, event.collected);
    if (!entry || event.type === "heard" || event.type === "revealed") return;
    const isHandling = event.type === "picked_up" || event.type === "unloaded";
    const truth = isHandling ? this.scene.objects[event.object - 1] : undefined;
    this.entries.push(truth ? { ...entry, truth: verdictOf(truth.dangerous) } : entry);
  }

  /** Under a short view nobody may see where a load lands, so it starts at the carrier's feet. */
  private land(tick: number, object: number, carrier: string, collected: boolean): void {
    const [x = 0, y = 0] = this.poses.at(-1)?.poses[this.tracks.indexOf(this.track(carrier))] ?? [];
    const [status, robot] = collected
      ? (["collected", carrier] as const)
      : (["resting", null] as const);
    this.historyOf(object).push({ type: "object", tick, object, x, y, status, robot });
  }

  private historyOf(object: number): ObjectSeen[] {
    const history = this.objectHistories[object - 1];
    if (!history) throw new Error(`there is no object ${object}`);
    return history;
  }

  /** Says whether anything changed. A tenure that lasted no time is forgotten. */
  private changeTenure(
    { tick, robot }: { tick: number; robot: string },
    seat: Seat | null,
    presence: Tenure["presence"],
  ): boolean {
    const { tenures } = this.track(robot);
    const last = tenures.at(-1);
    if (!last || (!seat && last.presence === presence)) return false;
    if (last.tick === tick) tenures.pop();
    tenures.push({ tick, seat: seat ?? last.seat, presence });
    return true;
  }
}
