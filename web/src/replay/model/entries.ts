import { holderName } from "../../admin/parts/Holder";
import { ENDINGS } from "../../admin/parts/ResultSummary";
import type { Event, Message, RecordingLine, Unloaded, Verdict } from "../../generated";

export type Handling = "lift" | "put_down" | "drop" | "collection";

/** One line of the log, and perhaps a mark on the timeline. */
export interface Entry {
  tick: number;
  /** Null for the experimenter, and for the session itself. */
  robot: string | null;
  /** A `detail` matters to one robot's story, and hardly to the team's. */
  kind: Handling | "message" | "announcement" | "detail" | "note" | "fault";
  text: string;
  messages?: readonly Message[];
  heardBy?: readonly string[];
  /** The object's true danger. A robot's own entries have it only once it is revealed. */
  truth?: Verdict;
}

export function verdictOf(dangerous: boolean): Verdict {
  return dangerous ? "dangerous" : "benign";
}

/** The event in words, with nothing that its audience was not told. */
export function entryOfEvent(event: Event, told: string): Entry | null {
  const own = { tick: event.tick, robot: told };
  switch (event.type) {
    case "said": {
      const { text, messages, heard_by } = event;
      return { ...own, kind: "message", text, messages, heardBy: heard_by };
    }
    case "heard": {
      const { text, messages, from } = event;
      return { ...own, robot: from, kind: "message", text, messages };
    }
    case "announced":
      return { ...own, robot: null, kind: "announcement", text: event.text };
    case "sensed": {
      const readings = event.readings.map(
        ({ object, verdict, confidence }) => `object ${object} as ${verdict} (${confidence}%)`,
      );
      return { ...own, kind: "detail", text: `sensed ${readings.join(", ") || "nothing"}` };
    }
    case "listening":
      return { ...own, kind: "detail", text: `listens to ${event.robot ?? "anyone"}` };
    case "refused":
      return { ...own, kind: "detail", text: `was refused: ${event.message}` };
    case "picked_up":
      return { ...own, kind: "lift", text: `lifted object ${event.object}` };
    case "unloaded":
      return { ...own, ...unloading(event) };
    case "voted": {
      const text = event.vote ? "voted to finish" : "took back its vote to finish";
      return { ...own, robot: event.robot, kind: "note", text };
    }
    case "revealed": {
      const text = `Object ${event.object} was revealed`;
      return { ...own, robot: null, kind: "detail", text, truth: verdictOf(event.dangerous) };
    }
    default:
      return null;
  }
}

function unloading({ object, fell, collected }: Unloaded): Pick<Entry, "kind" | "text"> {
  if (collected) return { kind: "collection", text: `collected object ${object}` };
  return fell
    ? { kind: "drop", text: `dropped object ${object} for lack of strength` }
    : { kind: "put_down", text: `put object ${object} down outside the goal` };
}

const PRESENCES = {
  connected: "is connected",
  disconnected: "is not connected",
  abandoned: "was abandoned, which counts as a vote to finish",
};
const STATUSES = {
  paused: "The session was paused",
  running: "The session was resumed",
  recovered: "The session was rebuilt after a restart",
};

/** What only the experimenter learns. */
export function entryOfRecord(line: RecordingLine): Entry | null {
  if (line.record === "header") return null;
  const note = {
    tick: line.tick,
    robot: "robot" in line ? line.robot : null,
    kind: "note",
  } as const;
  switch (line.record) {
    case "control":
      return { ...note, text: `is now held by: ${holderName(line.seat)}` };
    case "presence":
      return { ...note, text: PRESENCES[line.presence] };
    case "error":
      return { ...note, kind: "fault", text: `${line.controller} failed: ${line.message}` };
    case "status":
      return line.status === "stopped" ? null : { ...note, text: STATUSES[line.status] };
    case "result":
      return { ...note, text: ENDINGS[line.result.ended_by] };
    default:
      return null;
  }
}
