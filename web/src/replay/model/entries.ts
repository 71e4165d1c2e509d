import { holderName } from "../../admin/parts/Holder";
import { ENDINGS } from "../../admin/parts/results";
import type { Message, RecordingLine, Verdict } from "../../generated";
import type { Look } from "../../map/scene";

type Handling = "lift" | "put_down" | "drop" | "collection";
/** What the world does by itself. */
type Change = "event" | "expiry";

/** One line of the log, and perhaps a mark on the timeline. */
export interface Entry {
  tick: number;
  /** Null for the experimenter, and for the session itself. */
  robot: string | null;
  /** A `detail` matters to one robot's story, and hardly to the team's. */
  kind:
    | Handling
    | "job"
    | "message"
    | "announcement"
    | Change
    | "detail"
    | "note"
    | "act"
    | "fault";
  text: string;
  /** A speaker's own words, where they are not `text`. */
  typed?: string;
  messages?: readonly Message[];
  /** Its hearers read `typed`, though chat is not free. */
  isVerbatim?: boolean;
  heardBy?: readonly string[];
  /** That of the thing that it is about. */
  look?: Look;
  /** The object's true danger. A robot's own entries have it only once it is revealed. */
  truth?: Verdict;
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
    case "rejection": {
      const typed = line.action.typed ?? line.action.text;
      return { ...note, kind: "detail", text: `was refused: ${line.message}`, typed };
    }
    case "error":
      return { ...note, kind: "fault", text: `${line.controller} failed: ${line.message}` };
    case "status":
      return line.status === "stopped" ? null : { ...note, text: STATUSES[line.status] };
    case "result": {
      const { ended_by, failure } = line.result;
      const text = ENDINGS[ended_by];
      return failure ? { ...note, kind: "fault", text: `${text}: ${failure}` } : { ...note, text };
    }
    default:
      return null;
  }
}
