import { lastObject } from "../../common/kinds";
import type { Event, EventRecord, ObjectSeen, Scenario, SceneRecord } from "../../generated";
import type { Point } from "../../map/scene";

/** What truly became of the objects, the doors, the score and the radio. */
export class Truth {
  /** For each object that has appeared, by its number, in order of time. */
  readonly objects = new Map<number, ObjectSeen[]>();
  /** The events that make up the situation. */
  readonly events: Event[] = [];
  /** With kinds, each change of an object is recorded. Without, it is pieced together. */
  private readonly isRecorded: boolean;

  constructor(
    private readonly scenario: Scenario,
    scene: SceneRecord,
  ) {
    this.isRecorded = Object.keys(scenario.kinds).length > 0;
    for (const { object, x, y, ...rest } of scene.objects) {
      if ("kind" in rest) continue;
      this.note({ type: "object", tick: 0, object, x, y, status: "resting", robot: null });
    }
  }

  /** Whether an event says how things stand, and not only how they seem to some. */
  holds({ to, event }: EventRecord): boolean {
    if (event.type === "object" || event.type === "door") return to.length === 0;
    if (event.type !== "progress") return true;
    // Where the score is kept from the seats, all that they are told is the order.
    return to.length === (this.scenario.feedback === "on_collect" ? this.scenario.robots : 0);
  }

  add(record: EventRecord, placeOf: (robot: string) => Point): void {
    const { to, event } = record;
    if (event.type === "object") {
      // A sighting is true whoever makes it; `missing` says only where the object is not.
      if (this.isRecorded ? this.holds(record) : event.status !== "missing") this.note(event);
    } else if (event.type === "unloaded" && !this.isRecorded) {
      // Under a short view nobody may see where a load lands, so it starts at the carrier's feet.
      const [{ tick, object, collected }, [carrier = ""]] = [event, to];
      const [status, robot] = collected
        ? (["collected", carrier] as const)
        : (["resting", null] as const);
      this.note({ type: "object", tick, object, ...placeOf(carrier), status, robot });
    } else if (["door", "progress", "radio"].includes(event.type) && this.holds(record)) {
      this.events.push(event);
    }
  }

  private note(seen: ObjectSeen): void {
    const { object } = seen;
    if (!(object >= 1 && object <= lastObject(this.scenario))) {
      throw new Error(`there is no object ${object}`);
    }
    const history = this.objects.get(object) ?? [];
    history.push(seen);
    this.objects.set(object, history);
  }
}
