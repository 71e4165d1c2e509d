import { TICKS_PER_SECOND } from "../../common/format";
import type { KnownObjects } from "../../common/knowledge";
import type { Did, Message, WillDo, Worked } from "../../generated";
import type { Phrase } from "../link/phrase";
import { type ChatLine, isQuestion, REQUEST_TICKS, recent, traitsOf, valueIn } from "./chat";

type Kind = Message["kind"];

const PROMISE_TICKS = 40 * TICKS_PER_SECOND;

/** What answers each question that asks for word, and not for a deed. */
const ANSWERS: Partial<Record<Kind, Kind[]>> = {
  ask_whereabouts: ["whereabouts", "position"],
  ask_ready: ["ready"],
  ask_who_has: ["has", "status", "collected", "certainty"],
  ask_remaining: ["remaining"],
  ask_certainty: ["certainty", "confidence", "belief", "reading"],
  ask_sensor: ["accuracy", "sensor"],
  ask_object: [
    "claim",
    "belief",
    "reading",
    "weight",
    "object_in",
    "found",
    "unknown",
    "not_known",
  ],
  ask_status: ["status"],
  ask_findings: ["reading", "belief", "claim", "found", "room_clear"],
  ask_why: ["explain", "trust_reason", "reason", "excuse"],
  ask_where: ["found", "not_seen"],
  ask_trust: ["trust"],
  ask_whom_trusted: ["trust"],
  ask_confirm: [],
  ask_permission: [],
  ask_finish: [],
  check_in: ["status", "done", "room_clear"],
  say_again: [],
};

export interface Request {
  line: ChatLine;
  kind: Kind;
  object: number | null;
}

/** A job that this player has agreed to do for a teammate. */
export interface Undertaking {
  job: NonNullable<ReturnType<typeof traitsOf>["job"]>;
  object: number | null;
  room?: number;
  to: string | null;
}

export interface Obligations {
  /** Each robot's latest request that is neither answered, withdrawn nor stale; newest first. */
  requests: Request[];
  promise: Undertaking | null;
  /** The request that the player last agreed to, until its asker withdraws it. */
  agreed: Request | null;
}

export function obligations(lines: readonly ChatLine[], tick: number, me: string): Obligations {
  let open: Request[] = [];
  let promise: Undertaking | null = null;
  let agreed: Request | null = null;
  for (const line of recent(lines, tick - PROMISE_TICKS)) {
    open = open.filter((request) => !isSettledBy(line, request));
    if (agreed && line.messages.some((each) => each.kind === "did" && isSameJob(each, agreed))) {
      agreed = null;
    }
    const others = open.filter((request) => request.line.from !== line.from);
    if (line.tone === "own") {
      open = open.filter(({ kind }) => kind !== "say_again");
      for (const message of line.messages) {
        const answered = answeredBy(message, open);
        open = open.filter((request) => !answered.includes(request));
        promise = promiseAfter(message, answered[0], promise);
        if (isAssent(message)) agreed = answered.find(({ kind }) => !ANSWERS[kind]) ?? agreed;
      }
    } else if (line.asked) {
      open = [{ line, kind: line.asked.kind, object: valueIn(line.asked, "object") }, ...others];
      // What was agreed to was not what they wanted.
      if (line.corrects && promise?.to === line.from) promise = null;
      if (line.corrects && agreed?.line.from === line.from) agreed = null;
    } else if (
      line.messages.some(({ kind, to }) => traitsOf(kind).withdraws && (to ?? me) === me)
    ) {
      open = others;
      if (promise?.to === line.from) promise = null;
      if (agreed?.line.from === line.from) agreed = null;
    }
  }
  const requests = open.filter(({ line }) => line.tick >= tick - REQUEST_TICKS);
  return { requests, promise, agreed };
}

/** Anyone's word that the job is done, or a teammate's that they will be the someone asked for. */
function isSettledBy({ messages, tone }: ChatLine, request: Request): boolean {
  const isOpenToAll = request.kind === "need_someone" && tone !== "own";
  return messages.some(
    (each) =>
      (each.kind === "did" || (each.kind === "will_do" && isOpenToAll)) && isSameJob(each, request),
  );
}

function isSameJob(said: Did | WillDo, request: Request | null): boolean {
  const asked = request?.line.asked;
  if (!asked || !("verb" in asked) || asked.verb !== said.verb) return false;
  if (asked.object || said.object) return asked.object === said.object;
  return asked.what === said.what && asked.room === said.room;
}

export function isAssent(message: Phrase): boolean {
  if (message.kind === "status") return message.activity === "collecting";
  return traitsOf(message.kind).answer === "accepted";
}

export function jobOf({ kind, object, line }: Request): Undertaking | null {
  const { job } = traitsOf(kind);
  const room = line.asked && "room" in line.asked ? (line.asked.room ?? undefined) : undefined;
  return job ? { job, object, room, to: line.from } : null;
}

/** People seldom name whom they answer: a bare "ok" is for the newest request. */
function answeredBy(message: Message, open: Request[]): Request[] {
  if (message.to) return open.filter(({ line }) => line.from === message.to);
  const about = valueIn(message, "object");
  const questions = open.filter(
    ({ kind, object }) =>
      ANSWERS[kind]?.includes(message.kind) && (object ?? about) === (about ?? object),
  );
  const related = about === null ? open.slice(0, 1) : open.filter(({ object }) => object === about);
  const isAnswer = traitsOf(message.kind).answer || (about !== null && isAssent(message));
  const isAnswered = (request: Request) => {
    if (message.kind === "reading") return jobOf(request)?.job === "sense";
    return message.kind === "found" ? request.kind === "ask_kind" : isAnswer;
  };
  return [...related.filter(isAnswered), ...questions];
}

function promiseAfter(
  said: Message,
  answered: Request | undefined,
  before: Undertaking | null,
): Undertaking | null {
  if (said.kind === "offer_help") {
    return { job: "help", object: said.object, to: answered?.line.from ?? said.to };
  }
  if ((said.kind === "yes" || said.kind === "on_my_way") && answered)
    return jobOf(answered) ?? before;
  const kept = said.kind === "reading" && before?.job === "sense" && before.object === said.object;
  return kept ? null : before;
}

/** A job that the player did or helped with ends the calls for it, and the offers of help. */
export function isMootAfter({ kind, object, line }: Request, job: Worked): boolean {
  if (object !== job.object || line.tick > job.tick || !line.asked) return false;
  return "verb" in line.asked
    ? line.asked.verb === job.verb
    : kind === "offer_help" || kind === "ask_together";
}

/** There is no load to put down, or nothing to say again. */
export function isIdle(
  { kind }: Request,
  load: number | null,
  lines: readonly ChatLine[],
): boolean {
  if (kind === "set_down" || kind === "leaving") return load === null;
  return kind === "say_again" && !lines.some(({ tone }) => tone === "own");
}

/** Help with a lift is moot once the object is off the floor, and any job once it has gone. */
export function isOvertaken({ kind, object }: Request, objects: KnownObjects): boolean {
  const status = objects.get(object ?? 0)?.status;
  if (status === "collected" || status === "gone") return !isQuestion(kind);
  return status === "carried" && traitsOf(kind).group === "help";
}
