import { describeSensing } from "../../admin/hazards";
import { describeMeasures, labelsOf } from "../../admin/parts/results";
import { listed } from "../../common/format";
import type {
  Event,
  Happened,
  Heard,
  ObjectSeen,
  Progress,
  Said,
  Scenario,
  Unloaded,
} from "../../generated";
import { lookOf } from "../../map/scene";
import { describeAct } from "./acts";
import type { Entry } from "./entries";

type Line = Omit<Entry, "tick" | "robot"> & Partial<Pick<Entry, "robot">>;

/** Puts events into words for one log, calling each thing what that log's reader knew it as. */
export class Narrator {
  private readonly kinds = new Map<number, string>();
  private readonly measures = new Map<string, number>();
  private wanted: string | undefined;

  constructor(private readonly scenario: Scenario) {}

  /** `told` is the robot that the event went to, or null if it went to none or to all. */
  tell(event: Event, told: string | null): Entry | null {
    const line = this.lineOf(event, told);
    return line && { tick: event.tick, robot: told, ...line };
  }

  private lineOf(event: Event, told: string | null): Line | null {
    switch (event.type) {
      case "said": {
        const { text, messages, heard_by } = event;
        return { kind: "message", text, messages, heardBy: heard_by, typed: ownWords(event) };
      }
      case "heard": {
        const { text, messages, from } = event;
        const typed = ownWords(event);
        return { robot: from, kind: "message", text, messages, typed, isVerbatim: Boolean(typed) };
      }
      case "announced":
        return { robot: null, kind: "announcement", text: event.text };
      case "sensed":
        return { kind: "detail", ...describeSensing(event) };
      case "revealed":
        return { robot: null, kind: "detail", ...describeSensing(event) };
      case "listening":
        return { kind: "detail", text: `listens to ${event.robot ?? "anyone"}` };
      case "refused":
        return {
          kind: "detail",
          text: `was refused: ${event.message}`,
          typed: event.typed ?? undefined,
        };
      case "picked_up":
        return this.about(event.object, "lift", (it) => `lifted ${it}`);
      case "unloaded":
        return this.unloading(event);
      case "worked": {
        const { robot, object, verb, done, helpers } = event;
        const help = helpers.length ? `, with ${listed(helpers)}` : "";
        const line = done
          ? this.about(object, "job", (it) => `managed to ${verb} ${it}${help}`)
          : this.about(object, "detail", (it) => `stopped trying to ${verb} ${it}`);
        return { ...line, robot };
      }
      case "voted": {
        const text = event.vote ? "voted to finish" : "took back its vote to finish";
        return { robot: event.robot, kind: "note", text };
      }
      case "object":
        return this.sighting(event, told);
      case "door": {
        const state = event.open ? "open" : "closed";
        return told
          ? { kind: "detail", text: `saw that the ${event.door} was ${state}` }
          : { kind: "event", text: `The ${event.door} ${event.open ? "opened" : "closed"}` };
      }
      case "radio": {
        const text = event.working ? "The radio works again" : "The radio failed";
        return { robot: null, kind: "event", text };
      }
      case "acted":
        return describeAct(event);
      case "happened":
        return this.happening(event);
      case "progress":
        return this.progress(event, told);
      default:
        return null;
    }
  }

  private about(object: number, kind: Entry["kind"], text: (it: string) => string): Line {
    const name = this.kinds.get(object);
    const look = lookOf(this.scenario, name);
    return { kind, look, text: text(`${name ?? "object"} ${object}`) };
  }

  private unloading({ object, fell, collected }: Unloaded): Line {
    const isThing = this.kinds.has(object);
    if (collected) {
      return this.about(
        object,
        "collection",
        (it) => `${isThing ? "delivered" : "collected"} ${it}`,
      );
    }
    if (fell) {
      return this.about(
        object,
        "drop",
        (it) => `dropped ${it} for lack of ${isThing ? "help" : "strength"}`,
      );
    }
    const how = isThing ? "without delivering it" : "outside the goal";
    return this.about(object, "put_down", (it) => `put ${it} down ${how}`);
  }

  private sighting({ tick, object, kind, status }: ObjectSeen, told: string | null): Line | null {
    const before = this.kinds.get(object);
    if (kind) this.kinds.set(object, kind);
    if (!kind || status === "missing") return null;
    if (status === "gone") {
      return this.about(object, "detail", (it) =>
        told ? `saw that ${it} was gone` : `${capital(it)} is gone`,
      );
    }
    if (kind === before || (tick === 0 && !told)) return null;
    if (told) return this.about(object, "detail", (it) => `saw ${it}`);
    return before
      ? this.about(object, "note", (it) => `${capital(before)} ${object} became ${it}`)
      : this.about(object, "event", (it) => `${capital(it)} appeared`);
  }

  private happening({ name, text, object }: Happened): Line {
    if (name === "announcement") return { kind: "announcement", text };
    if (name === "expired" && object) {
      return this.about(object, "expiry", (it) => `${capital(it)} expired`);
    }
    return { kind: "event", text: `Scripted: ${name}` };
  }

  /** Says only what has changed. */
  private progress({ tick, measures, wanted }: Progress, told: string | null): Line | null {
    const changed = Object.entries(measures).filter(
      ([name, value]) => this.measures.get(`${told} ${name}`) !== value,
    );
    for (const [name, value] of changed) this.measures.set(`${told} ${name}`, value);
    const parts = tick
      ? [describeMeasures(Object.fromEntries(changed), labelsOf(this.scenario))]
      : [];
    const order = wanted?.join(", ");
    if (order && order !== this.wanted) parts.push(`Still wanted: ${order}`);
    this.wanted = order ?? this.wanted;
    const text = parts.filter(Boolean).join(". ");
    return text ? { kind: "detail", text } : null;
  }
}

function ownWords({ text, typed }: Said | Heard): string | undefined {
  return typed && typed !== text ? typed : undefined;
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
