/**
 * The one place where a seat's events become knowledge of the objects, for every page.
 *
 * `teamcollab/protocol/knowledge/` does the same for programs. The cases in
 * `tests/protocol/knowledge/` hold both to the same rules.
 */

import {
  type Blocked,
  type Event,
  type Location,
  type Message,
  type ObjectSeen,
  type ObjectStatus,
  type PublicScenario,
  type Reading,
  TICKS_PER_SECOND,
  type Verdict,
} from "../generated";
import { distance, lookOf, type Mark, type Point, type SceneObject } from "../map/scene";
import { type Kinds, lastObject, lineage } from "./kinds";
import { doorsTo, middleOf } from "./places";

export interface KnownReading {
  source: string;
  verdict: Verdict;
  confidence: number;
  /** Who passed it on, where it did not come from its source. */
  via: string | null;
}

/** All that this seat has seen and been told about one object. */
export interface KnownObject {
  id: number;
  /** Null where it has only been talked about. */
  status: ObjectStatus | null;
  place: Point | null;
  /** Who was seen to hold it or to bring it in, unless a report has come since. */
  robot: string | null;
  /** Whether `status` and `place` come from a report. */
  isReported: boolean;
  /** The seat's own last sight of it, whatever it has been told since. */
  seen: ObjectSeen | null;
  /** The tick of the latest sighting by anyone, where that is known. */
  sightedAt: number;
  pastPlaces: Point[];
  /** The narrowest kind that it has been seen or said to be. */
  kind: string | null;
  /** The door that it stands in, for as long as it is thought to. */
  door: string | null;
  /** The tick of its deadline. */
  expires: number | null;
  /** The number of the room that it was said to be in, or to block, until the seat sees it. */
  saidRoom: number | null;
  saidAt: number;
  weight: number | null;
  /** One for each sensor, the most confident first. */
  readings: KnownReading[];
  /** Each speaker's latest opinion: a chance of danger in percent, or a bare verdict. */
  beliefs: Record<string, number>;
  claims: Record<string, Verdict>;
  truth: Verdict | null;
  /** For each speaker who named this object last of all, what "I meant 8" would take back. */
  lastSaid: Record<string, LastSaid>;
}

interface LastSaid {
  tick: number;
  reports: Report[];
  before: Pick<KnownObject, "claims" | "beliefs" | "readings" | "weight" | "kind" | "saidRoom">;
}

const REPORTS = ["claim", "belief", "reading", "weight", "found", "object_in"] as const;
type Report = Extract<Message, { kind: (typeof REPORTS)[number] }>;
const SLIP_TICKS = 90 * TICKS_PER_SECOND;

export type KnownObjects = ReadonlyMap<number, KnownObject>;

/** Whose knowledge it is. A page passes its scenario as `rules`. */
export interface Knower {
  name: string;
  robots: readonly string[];
  rules: Pick<
    PublicScenario,
    "objects" | "most_objects" | "view_radius" | "object_size" | "map" | "kinds"
  >;
}

/**
 * Under a limited view, a report replaces the seat's last sight of an object, until the seat sees
 * for itself. Returns `known` itself where the events say nothing about any object.
 */
export function learn(known: KnownObjects, events: readonly Event[], me: Knower): KnownObjects {
  const draft = new Draft(known, me);
  for (const event of events) draft.take(event);
  return draft.finish();
}

/** Drops any report on these objects. No event says that one is just as it was last seen. */
export function look(known: KnownObjects, inView: readonly number[], me: Knower): KnownObjects {
  const doubted = inView.flatMap((id) => {
    const { isReported, seen } = known.get(id) ?? {};
    return isReported && seen && seen.status !== "missing" ? [seen] : [];
  });
  return learn(known, doubted, me);
}

/** Changes copies of the objects, so that a page redraws only what has changed. */
class Draft {
  private readonly changed = new Map<number, KnownObject>();

  constructor(
    private readonly known: KnownObjects,
    private readonly me: Knower,
  ) {}

  finish(): KnownObjects {
    return this.changed.size ? new Map([...this.known, ...this.changed]) : this.known;
  }

  take(event: Event): void {
    if (event.type === "object") this.see(event);
    else if (event.type === "heard") {
      for (const message of event.messages) this.hear(message, event.from, event.tick);
    } else if (event.type === "sensed") {
      for (const { object, weight, verdict, confidence } of event.readings) {
        this.edit(object).weight = weight;
        addReading(this.edit(object), { source: this.me.name, verdict, confidence, via: null });
      }
    } else if (event.type === "revealed") {
      this.edit(event.object).truth = event.dangerous ? "dangerous" : "benign";
      this.noteGone(event.object, "collected");
    } else if (event.type === "unloaded" && event.collected) {
      this.noteGone(event.object, "collected");
    } else if (event.type === "worked" && event.done) {
      this.noteJob(event.object, event.verb);
    } else if (event.type === "progress" && event.object) {
      this.noteGone(event.object, "collected");
    }
  }

  private see(seen: ObjectSeen): void {
    const { x, y, status, robot, tick } = seen;
    const object = Object.assign(this.edit(seen.object), { seen });
    this.noteKind(seen.object, seen.kind);
    object.saidRoom = null;
    // The seat may have been told already where a missing object went.
    if (status === "missing" && object.isReported) return;
    Object.assign(object, { status, place: { x, y }, robot, isReported: false });
    Object.assign(object, { door: seen.door ?? null, expires: seen.expires ?? null });
    if (status !== "missing") object.sightedAt = tick;
    if (status === "resting") object.pastPlaces.push({ x, y });
  }

  /** A wider kind adds nothing to a narrower one that is already known. */
  private noteKind(id: number, kind: string | null | undefined): void {
    const { rules } = this.me;
    if (kind && lineage(rules, kind).length && !lineage(rules, this.peek(id).kind).includes(kind)) {
      this.edit(id).kind = kind;
    }
  }

  private hear(message: Message, from: string, tick: number): void {
    if ("object" in message && (message.object ?? 0) > lastObject(this.me.rules)) return;
    if ("object" in message && message.object) {
      if (message.kind === "meant") this.putRight(message.object, from, tick);
      else this.noteNaming(message.object, message, from, tick);
    }
    switch (message.kind) {
      case "reading":
        this.hearReading(message, from);
        break;
      case "belief":
        this.edit(message.object).beliefs[from] = message.percent;
        break;
      case "claim":
        this.edit(message.object).claims[from] = message.verdict;
        break;
      case "weight":
        this.hearWeight(message.object, message.weight);
        break;
      case "location":
        this.hearPlace(message, tick);
        break;
      case "object_in":
        this.hearRoom(message.object, message.room, tick);
        break;
      case "found":
      case "blocked": {
        const { object: id, room, what } = message;
        if (!id) break;
        if (room) this.hearRoom(id, room, tick);
        if (!this.takesReportsOn(id)) break;
        this.hearKind(id, what);
        if (message.kind === "blocked") this.hearObstacle(id, message);
        break;
      }
      case "did":
        if (message.object && this.takesReportsOn(message.object)) {
          this.noteJob(message.object, message.verb);
        }
        break;
      case "collected":
        this.noteGone(message.object, "collected");
        break;
      case "refuse":
        if (message.reason === "collected" && message.object) {
          this.noteGone(message.object, "collected");
        }
        break;
      case "dropped": {
        const load = [...this.finish().values()].find(
          ({ id, status, robot }) =>
            status === "carried" && robot === from && id === (message.object ?? id),
        );
        if (load) this.noteGone(load.id, "missing");
      }
    }
  }

  private namedLastBy(speaker: string): KnownObject | undefined {
    return [...this.finish().values()].find(({ lastSaid }) => lastSaid[speaker]);
  }

  private noteNaming(id: number, message: Message, from: string, tick: number): void {
    const last = this.namedLastBy(from);
    if (last && (last.id !== id || last.lastSaid[from]?.tick !== tick)) {
      delete this.edit(last.id).lastSaid[from];
    }
    if (!isReport(message)) return;
    if (message.kind === "reading" && !this.isTeammate(message.source ?? from)) return;
    const { lastSaid, claims, beliefs, readings, weight, kind, saidRoom } = this.edit(id);
    const before = structuredClone({ claims, beliefs, readings, weight, kind, saidRoom });
    lastSaid[from] ??= { tick, reports: [], before };
    lastSaid[from].reports.push(message);
  }

  /** "I meant 8" moves what the speaker last reported of another object to that one. */
  private putRight(id: number, from: string, tick: number): void {
    const wrong = this.namedLastBy(from);
    const slip = wrong?.lastSaid[from];
    if (!wrong || !slip || wrong.id === id || tick - slip.tick > SLIP_TICKS) return;
    for (const report of slip.reports) this.takeBack(wrong.id, report, from, slip.before);
    for (const report of slip.reports) this.hear({ ...report, object: id }, from, tick);
  }

  /** What the seat has since found out for itself stays. */
  private takeBack(id: number, report: Report, from: string, before: LastSaid["before"]): void {
    const object = this.edit(id);
    if (report.kind === "claim") restore(object.claims, before.claims, from);
    if (report.kind === "belief") restore(object.beliefs, before.beliefs, from);
    if (report.kind === "reading") {
      const isTheirs = ({ source }: KnownReading) => source === (report.source ?? from);
      object.readings = object.readings.filter((each) => !isTheirs(each));
      for (const earlier of before.readings.filter(isTheirs)) addReading(object, earlier);
    }
    if ("weight" in report && report.weight === object.weight && !readingBy(object, this.me.name)) {
      object.weight = before.weight;
    }
    if ("room" in report && report.room && report.room === object.saidRoom) {
      object.saidRoom = before.saidRoom;
    }
    if (report.kind === "found" && report.what === object.kind) {
      object.kind = before.kind;
      this.noteKind(id, object.seen?.kind);
    }
  }

  private hearRoom(id: number, room: number | null, tick: number): void {
    if ((room ?? 0) > this.me.rules.map.rooms.length) return;
    Object.assign(this.edit(id), { saidRoom: room, saidAt: tick });
  }

  /** Word that goes against the seat's own sight holds only until it looks again. */
  private hearKind(id: number, kind: string | null): void {
    this.noteKind(id, kind);
    const { seen, kind: known } = this.peek(id);
    if (kind && seen && !lineage(this.me.rules, known).includes(seen.kind ?? "")) {
      this.edit(id).isReported = true;
    }
  }

  /** A room with one door leaves no doubt of where its obstacle is. */
  private hearObstacle(id: number, { room }: Blocked): void {
    const { map, object_size } = this.me.rules;
    const before = this.peek(id);
    if (before.seen || before.status === "gone") return;
    const [door, another] = doorsTo(map, room).filter(
      (each) => !isOnFloor(before) || distance(before.place, middleOf(each)) < object_size,
    );
    if (!door || another) return;
    const place = middleOf(door);
    Object.assign(this.edit(id), { status: "resting", place, door: door.name, isReported: true });
    this.edit(id).pastPlaces.push(place);
  }

  /** A job is done. That tells what the thing is now, if it ends alike for all that it might be. */
  private noteJob(id: number, verb: string): void {
    const { rules } = this.me;
    const { kind: known, status } = this.peek(id);
    const results = Object.entries(rules.kinds).flatMap(([name, { actions }]) => {
      const job = Object.hasOwn(actions, verb) ? actions[verb] : undefined;
      return job && (!known || lineage(rules, name).includes(known)) ? [job.becomes] : [];
    });
    const [result] = results;
    if (new Set(results).size !== 1 || status === "gone") return;
    if (result) {
      this.edit(id).kind = result;
      this.hearKind(id, result);
    } else {
      this.takeAway(id, "gone");
    }
  }

  private hearReading({ object, verdict, confidence, weight, ...said }: Reading, from: string) {
    const source = said.source ?? from;
    if (!this.isTeammate(source)) return;
    if (weight !== null) this.hearWeight(object, weight);
    const via = source === from ? null : from;
    addReading(this.edit(object), { source, verdict, confidence, via });
  }

  /** Nobody knows this seat's own readings better than it does. */
  private isTeammate(source: string): boolean {
    return source !== this.me.name && this.me.robots.includes(source);
  }

  private hearWeight(id: number, weight: number): void {
    if (!readingBy(this.peek(id), this.me.name)) this.edit(id).weight = weight;
  }

  private hearPlace({ object: id, x, y, age }: Location, tick: number): void {
    const { map, object_size } = this.me.rules;
    const isOnMap = Math.abs(x) <= map.width / 2 && Math.abs(y) <= map.height / 2;
    if (!(isOnMap && this.takesReportsOn(id))) return;
    const before = this.peek(id);
    const place = { x, y };
    const isThere = (other: Point) => distance(other, place) < object_size;
    if (age === null) {
      // Robots pass a place on long after they saw it. So one with no age is believed only if
      // it is new to this seat, which has not itself seen the object lying elsewhere.
      if ((isOnFloor(before) && !before.isReported) || before.pastPlaces.some(isThere)) return;
    } else {
      const sightedAt = tick - age * TICKS_PER_SECOND;
      if (sightedAt <= before.sightedAt) return;
      this.edit(id).sightedAt = sightedAt;
      // A report is rounded, so one that agrees with what is known only confirms it.
      if (isOnFloor(before) && isThere(before.place)) return;
    }
    Object.assign(this.edit(id), { status: "resting", place, robot: null, isReported: true });
    this.edit(id).pastPlaces.push(place);
  }

  private noteGone(id: number, status: "collected" | "missing"): void {
    if (this.takesReportsOn(id)) this.takeAway(id, status);
  }

  private takeAway(id: number, status: ObjectStatus): void {
    Object.assign(this.edit(id), {
      status,
      place: null,
      robot: null,
      door: null,
      isReported: true,
    });
  }

  /** With a full view, the seat's own sight is never out of date. */
  private takesReportsOn(id: number): boolean {
    return this.me.rules.view_radius !== null && this.peek(id).status !== "collected";
  }

  private peek(id: number): KnownObject {
    return this.changed.get(id) ?? this.known.get(id) ?? blank(id);
  }

  private edit(id: number): KnownObject {
    const object = this.changed.get(id) ?? structuredClone(this.peek(id));
    this.changed.set(id, object);
    return object;
  }
}

function isReport(message: Message): message is Report {
  return REPORTS.some((kind) => kind === message.kind);
}

function restore<Value>(now: Record<string, Value>, before: Record<string, Value>, key: string) {
  const value = before[key];
  if (value === undefined) delete now[key];
  else now[key] = value;
}

/** A sensor counts once, and its owner's word beats a relay. */
function addReading(object: KnownObject, reading: KnownReading): void {
  const others = object.readings.filter(({ source }) => source !== reading.source);
  if (reading.via && others.length < object.readings.length) return;
  object.readings = [...others, reading].sort((a, b) => b.confidence - a.confidence);
}

function blank(id: number): KnownObject {
  const unknown = { status: null, place: null, robot: null, seen: null, weight: null, truth: null };
  const undescribed = { kind: null, door: null, expires: null, saidRoom: null, saidAt: 0 };
  const empty = { pastPlaces: [], readings: [], beliefs: {}, claims: {}, lastSaid: {} };
  return { id, isReported: false, sightedAt: -Infinity, ...unknown, ...undescribed, ...empty };
}

/** Whether the readings agree. Weighing them is left to the player; opinions count for nothing. */
export function markOf({ truth, readings }: KnownObject): Mark {
  const [first, ...others] = readings;
  if (truth) return truth;
  if (!first) return "unknown";
  return others.every(({ verdict }) => verdict === first.verdict) ? first.verdict : "disputed";
}

export function readingBy(object: KnownObject, robot: string): KnownReading | undefined {
  return object.readings.find(({ source }) => source === robot);
}

export function isOnFloor(object: KnownObject): object is KnownObject & { place: Point } {
  return object.place !== null && object.status === "resting";
}

/** Until its deadline, in whole seconds. Null where it has none, or is done with. */
export function secondsLeft(object: KnownObject | undefined, tick: number): number | null {
  if (!object?.expires || object.status === "collected" || object.status === "gone") return null;
  return Math.max(0, Math.ceil((object.expires - tick) / TICKS_PER_SECOND));
}

/** The objects that have a place to be drawn in. */
export function sceneObjects(known: KnownObjects, rules: Kinds = { kinds: {} }): SceneObject[] {
  return [...known.values()].flatMap((object) => {
    const { id, place, status, robot, weight, isReported } = object;
    if (!place || status === "missing" || status === "gone") return [];
    return {
      ...place,
      id,
      mark: markOf(object),
      look: lookOf(rules, object.kind),
      door: object.door,
      weight: weight ?? undefined,
      carrier: status === "carried" && robot ? robot : undefined,
      collected: status === "collected",
      faded: isReported,
    };
  });
}
