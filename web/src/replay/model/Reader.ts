import { HAZARDS } from "../../admin/hazards";
import { type Header, RECORDING_FORMAT, type RecordingLine } from "../../generated";
import { Recording } from "./Recording";

const MAX_LINE_CHARACTERS = 2_000_000;

/** Builds a recording from bytes that may stop anywhere, even inside a character. */
export class Reader {
  /** Null until the header and the scene are in. */
  recording: Recording | null = null;
  private header: Header | null = null;
  private readonly decoder = new TextDecoder();
  private rest = "";
  private lineNumber = 0;

  /** `name` is what errors call the source. */
  constructor(private readonly name: string) {}

  /** Throws, in words fit to show, at the first wrong line. Those before it are kept. */
  push(bytes: Uint8Array): void {
    const lines = (this.rest + this.decoder.decode(bytes, { stream: true })).split("\n");
    this.rest = lines.pop() ?? "";
    for (const line of lines) this.read(line);
    if (this.rest.length > MAX_LINE_CHARACTERS) this.read(this.rest);
  }

  /** A last line with no newline counts if it is whole, and is left out if it was cut. */
  end(): void {
    if (this.rest.length <= MAX_LINE_CHARACTERS && isJson(this.rest)) this.read(this.rest);
    this.rest = "";
    if (!this.header) throw this.notARecording();
    if (!this.recording)
      throw new Error(`${this.name} is cut off before its scene: it shows nothing.`);
  }

  private read(text: string): void {
    this.lineNumber++;
    if (!this.header) {
      if (text.length > MAX_LINE_CHARACTERS || text.trim()) this.header = this.checkedHeader(text);
      return;
    }
    try {
      if (text.length > MAX_LINE_CHARACTERS) throw new Error("it is too long");
      if (text.trim()) this.add(this.header, JSON.parse(text));
    } catch (error) {
      throw new Error(`Line ${this.lineNumber} of ${this.name} is damaged: ${causeOf(error)}.`);
    }
  }

  private add(header: Header, line: RecordingLine): void {
    if (line.record === "header") throw new Error("a second recording starts there");
    if (this.recording) this.recording.add(line);
    else if (line.record === "scene") this.recording = new Recording(header, line);
    else throw new Error("the scene should be there");
  }

  private checkedHeader(text: string): Header {
    const isReadable = text.length <= MAX_LINE_CHARACTERS && isJson(text);
    const header: Header | null = isReadable ? JSON.parse(text) : null;
    if (header?.record !== "header" || !Number.isInteger(header.format)) throw this.notARecording();
    if (header.format > RECORDING_FORMAT) {
      throw new Error(
        `${this.name} has recording format ${header.format}, and this viewer reads up to ` +
          `${RECORDING_FORMAT}. Upgrade TeamCollab to open it.`,
      );
    }
    if (!header.seats || !isDrawable(header.scenario?.map)) {
      throw new Error(`The header of ${this.name} is damaged: it lacks its seats or a sound map.`);
    }
    return withDefaults(header);
  }

  private notARecording(): Error {
    return new Error(
      `${this.name} is not a TeamCollab recording: it starts with no header. ` +
        "Choose a .jsonl file from the console or from teamcollab run --record.",
    );
  }
}

/** A recording leaves out the settings of whatever it does not use. */
function withDefaults(header: Header): Header {
  const { map, ...given } = header.scenario;
  const unused = {
    task: HAZARDS,
    goal: null,
    most_objects: null,
    profiles: {},
    kinds: {},
    words: {},
  };
  const plan = { ...map, zones: map.zones ?? [], doors: map.doors ?? [] };
  return { ...header, scenario: { ...unused, ...given, map: plan } };
}

/** The floor is drawn a line to the metre, so an absurd size would hang the page. */
function isDrawable(map: Header["scenario"]["map"] | undefined): boolean {
  if (!map || !Array.isArray(map.walls) || !Array.isArray(map.rooms)) return false;
  const [zones, doors] = [map.zones ?? [], map.doors ?? []];
  if (!Array.isArray(zones) || !Array.isArray(doors)) return false;
  const edges = [...map.rooms, ...zones].flatMap((area) => [area?.x, area?.y]);
  return (
    [map.width, map.height].every((side) => side > 0 && side <= 10_000) &&
    [...map.walls, ...edges, ...doors.map((door) => door?.span)].every(Array.isArray)
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function causeOf(error: unknown): string {
  if (error instanceof SyntaxError) return "it is not JSON";
  return error instanceof TypeError ? "a field is missing or wrong" : (error as Error).message;
}
