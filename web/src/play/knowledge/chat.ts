import { TICKS_PER_SECOND } from "../../common/format";
import type { Heard, Meant, Message, Said, Teammate } from "../../generated";
import { KINDS } from "../../generated/kinds";
import type { Phrase } from "../link/phrase";
import type { SeatEvent } from "../link/SeatLink";

export interface ChatLine {
  seq: number;
  tick: number;
  /** Null for the experimenter, and for what the scenario announces. */
  from: string | null;
  /** What the player reads: under free chat, the speaker's own words. */
  text: string;
  /** The sentences that those words were read as, where they differ. */
  meaning?: string;
  messages: Message[];
  /** `routine` lines fold away; a `request` waits for this player's answer. */
  tone: "own" | "plain" | "routine" | "request" | "announcement" | "news";
  /** A teammate owns up to a mistake, or answers for one, to this player. It must not be missed. */
  isOwningUp?: boolean;
  /** The part of a `request` that wants the answer. */
  asked?: Message;
  /** The request that this line puts right. `asked` and `replies` are then as they were meant. */
  corrects?: ChatLine;
  replies: Reply[];
  heardBy: string[];
  /** The code that went on the air, where that was not the text. */
  air?: string | null;
}

const OWNING_UP: Message["kind"][] = [
  "correction",
  "misdelivered",
  "dropped",
  "apology",
  "excuse",
  "promise",
  "denial",
];

/** Without `text`, the server has yet to word it. */
export type Reply = { messages: Phrase[] } & Partial<Pick<Said, "text" | "typed">>;

interface Seat {
  readonly name: string;
  readonly isChatFree: boolean;
  holderOf(robot: string): Teammate["kind"];
}

/** For this long after a question, reports are its answers and stay in view. */
const ANSWER_TICKS = 6 * TICKS_PER_SECOND;
const ECHO_TICKS = 5 * TICKS_PER_SECOND;
export const REQUEST_TICKS = 30 * TICKS_PER_SECOND;

/** What a kind of message does. A page left open over an upgrade may hear one that it lacks. */
export function traitsOf(kind: Message["kind"]): Partial<(typeof KINDS)[Message["kind"]]> {
  return KINDS[kind] ?? {};
}

export function isQuestion(kind: Message["kind"]): boolean {
  const { group, request } = traitsOf(kind);
  return group === "questions" && request === true;
}

/** Turns a seat's events into chat lines, and decides which deserve the player's attention. */
export class ChatReader {
  private askedAt = -Infinity;
  /** Each robot's standing call for help, and when it was last put before the player. */
  private readonly calls = new Map<string, { object: number | null; tick: number }>();
  /** When each announced activity was last put before the player. */
  private readonly activities = new Map<string, number>();

  /** Each robot's last line that named an object, and its last that named a room. */
  private readonly naming = new Map<string, ChatLine>();
  private readonly me: string;

  constructor(private readonly seat: Seat) {
    this.me = seat.name;
  }

  read(event: SeatEvent): ChatLine | null {
    if (!("text" in event)) return null;
    const { seq, tick, text } = event;
    const line = { seq, tick, text, messages: [], replies: [], heardBy: [] };
    if (event.type === "announced") return { ...line, from: null, tone: "announcement" };
    if (event.type === "happened") return text ? { ...line, from: null, tone: "news" } : null;
    const { messages, air } = event;
    const typed = event.typed && event.typed !== text ? event.typed : undefined;
    // A hearer is given words only where it is meant to read them.
    const isAsTyped = event.type === "heard" || this.seat.isChatFree;
    const words = typed && isAsTyped ? { text: typed, meaning: text } : {};
    const spoken = { ...line, ...words, messages, air };
    if (event.type === "said") {
      if (messages.some(({ kind }) => isQuestion(kind))) this.askedAt = tick;
      return { ...spoken, from: this.me, tone: "own", heardBy: event.heard_by };
    }
    const { from } = event;
    const heard: ChatLine = { ...spoken, replies: event.replies ?? [], from, ...this.weigh(event) };
    const isOwnWords = typed || (this.seat.isChatFree && this.seat.holderOf(from) === "human");
    if (heard.tone === "routine" && isOwnWords) heard.tone = "plain";
    if (messages.some(({ kind, to }) => to === this.me && OWNING_UP.includes(kind))) {
      heard.isOwningUp = true;
    }
    return this.corrected(heard);
  }

  /** "I meant 8" asks again for what was asked of 7. */
  private corrected(heard: ChatLine): ChatLine {
    const meant = heard.messages.find((each) => each.kind === "meant");
    const earlier = meant && this.naming.get(`${heard.from} ${meant.object ? "object" : "room"}`);
    let line = heard;
    if (earlier?.asked && meant && !heard.asked && heard.tick - earlier.tick < REQUEST_TICKS) {
      const asked = amended(earlier.asked, meant);
      const replies = earlier.replies.map(({ messages }) => ({
        messages: messages.map((each) => amended(each, meant)),
      }));
      const corrects = earlier.corrects ?? earlier;
      if (asked !== earlier.asked) line = { ...heard, tone: "request", asked, replies, corrects };
    }
    for (const field of ["object", "room"] as const) {
      if (heard.messages.some((each) => valueIn(each, field))) {
        this.naming.set(`${heard.from} ${field}`, line);
      }
    }
    return line;
  }

  private weigh({ messages, from, tick }: Heard): Pick<ChatLine, "tone" | "asked"> {
    if (messages.length === 0) return { tone: "plain" };
    const mine = messages
      .filter(({ to }) => to === null || to === this.me)
      .filter((message) => !this.isRepeatedCall(message, from, tick))
      .filter((message) => !this.isEcho(message, tick));
    const last = mine.findLast(({ kind }) => traitsOf(kind).request);
    // Of several rooms, the player begins with the first.
    const asked = last?.kind === "sense_room" ? mine.find(({ kind }) => kind === last.kind) : last;
    if (asked) return { tone: "request", asked };
    if (mine.some(({ kind }) => !traitsOf(kind).routine)) return { tone: "plain" };
    const answers = tick - this.askedAt < ANSWER_TICKS && mine.some(({ to }) => to === this.me);
    return { tone: answers ? "plain" : "routine" };
  }

  /** Robots that move as a group all announce the same room; once is enough to read. */
  private isEcho(message: Message, tick: number): boolean {
    if (message.kind !== "status" || message.to !== null || !message.room) return false;
    const activity = `${message.activity} ${message.room}`;
    if (tick - (this.activities.get(activity) ?? -Infinity) < ECHO_TICKS) return true;
    this.activities.set(activity, tick);
    return false;
  }

  /** A robot that needs help keeps calling for whoever comes into range; once is enough to read. */
  private isRepeatedCall(message: Message, from: string, tick: number): boolean {
    if (traitsOf(message.kind).withdraws) this.calls.delete(from);
    const { kind, to } = message;
    const isCall = kind === "need_help" || kind === "need_help_to" || kind === "need_someone";
    if (!isCall || to !== null) return false;
    const call = this.calls.get(from);
    if (call && call.object === message.object && tick - call.tick < REQUEST_TICKS) return true;
    this.calls.set(from, { object: message.object, tick });
    return false;
  }
}

/** The object or the room that a message names. */
export function valueIn(message: Phrase, field: "object" | "room"): number | null {
  return (message as Partial<Record<typeof field, number | null>>)[field] ?? null;
}

function amended<Said extends Phrase>(message: Said, meant: Meant): Said {
  const field = meant.object ? "object" : "room";
  return valueIn(message, field) ? { ...message, [field]: meant[field] } : message;
}

export function recent(lines: readonly ChatLine[], since: number): ChatLine[] {
  return lines.slice(lines.findLastIndex(({ tick }) => tick < since) + 1);
}

/** They ask for nothing, and so are not pinned, but a person may well want to answer them. */
const PERSONAL: Message["kind"][] = [
  ...(["correction", "misdelivered", "apology", "excuse", "promise", "denial"] as const),
  ...(["wrong", "waiting_for", "take_over"] as const),
];

/** The one line that shows replies in the log. Beside a pin, there is room only for a personal one. */
export function answerableLine(
  lines: readonly ChatLine[],
  isPinned: boolean,
): ChatLine | undefined {
  const lately = recent(lines, (lines.at(-1)?.tick ?? 0) - REQUEST_TICKS);
  const personal = lately
    .slice(lately.findLastIndex(({ tone }) => tone === "own") + 1)
    .findLast(
      ({ tone, messages }) =>
        tone === "plain" && messages.some(({ kind }) => PERSONAL.includes(kind)),
    );
  const last = isPinned ? undefined : lines.findLast(({ tone }) => tone !== "routine");
  return personal ?? (last?.tone === "plain" ? last : undefined);
}

/** Runs of routine lines become one list each. */
export function foldRoutine(lines: readonly ChatLine[]): (ChatLine | ChatLine[])[] {
  const folded: (ChatLine | ChatLine[])[] = [];
  for (const line of lines) {
    const last = folded.at(-1);
    if (line.tone !== "routine") folded.push(line);
    else if (Array.isArray(last)) last.push(line);
    else folded.push([line]);
  }
  return folded;
}
