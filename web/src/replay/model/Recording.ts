import { hiddenTruth } from "../../admin/hazards";
import type {
  ActionRecord,
  Event,
  EventRecord,
  HazardsResult,
  Header,
  PosesRecord,
  PresenceRecord,
  RecordingLine,
  Result,
  SceneRecord,
  Seat,
} from "../../generated";
import { distance, type Point } from "../../map/scene";
import { type Entry, entryOfRecord } from "./entries";
import { beginJob, endJob, type Stint } from "./jobs";
import { Narrator } from "./Narrator";
import { Truth } from "./Truth";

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
  narrator: Narrator;
  tenures: Tenure[];
  stints: Stint[];
  trail: (Point & { tick: number })[];
}

/** A recording, sorted into lists that can be searched by tick. It grows as lines arrive. */
export class Recording {
  readonly tracks: Track[];
  readonly poses: PosesRecord[] = [];
  readonly truth: Truth;
  readonly entries: Entry[] = [];
  result: Result | HazardsResult | null = null;
  lastTick = 0;
  isPaused = false;
  private readonly narrator: Narrator;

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
      narrator: new Narrator(header.scenario),
      stints: [],
      trail: [],
    }));
    this.truth = new Truth(header.scenario, scene);
    this.narrator = new Narrator(header.scenario);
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
    else if (line.record === "action") this.addAction(line);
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

  private addAction({ tick, robot, action }: ActionRecord): void {
    if (action.type === "work") beginJob(this.track(robot).stints, tick, action);
  }

  private addEvent(record: EventRecord): void {
    const { to, event } = record;
    const isShared =
      ["progress", "happened"].includes(event.type) && to.length === this.tracks.length;
    for (const name of to) {
      const track = this.track(name);
      track.events.push(event);
      endJob(track.stints, name, event);
      const entry = track.narrator.tell(event, isShared ? null : name);
      if (entry) track.entries.push(entry);
    }
    this.truth.add(record, (robot) => this.placeOf(robot));
    const isOwnFigure = event.type === "progress" && !isShared && to.length > 0;
    if (event.type === "heard" && event.typed) {
      const said = this.entries.findLast(
        ({ robot, kind }) => robot === event.from && kind === "message",
      );
      if (said) said.isVerbatim = true;
    }
    if (event.type === "heard" || event.type === "revealed") return;
    if (!(this.truth.holds(record) || isOwnFigure)) return;
    const entry = this.narrator.tell(event, isShared ? null : (to[0] ?? null));
    const isHandling = event.type === "picked_up" || event.type === "unloaded";
    const truth = isHandling ? hiddenTruth(this.scene, event.object).mark : undefined;
    if (entry) this.entries.push({ ...entry, truth });
  }

  private placeOf(robot: string): Point {
    const [x = 0, y = 0] = this.poses.at(-1)?.poses[this.tracks.indexOf(this.track(robot))] ?? [];
    return { x, y };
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
