import { TICKS_PER_SECOND } from "../../common/format";
import type { KnownObjects } from "../../common/knowledge";
import type { Did, Message, WillDo, Worked } from "../../generated";
import { type ChatLine, isQuestion, REQUEST_TICKS, recent, traitsOf } from "./chat";

type Kind = Message["kind"];

const PROMISE_TICKS = 40 * TICKS_PER_SECOND;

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
      for (const message of line.messages) {
        const answered = answeredBy(message, open);
        open = open.filter((request) => !answered.includes(request));
        promise = promiseAfter(message, answered[0], promise);
        if (isAssent(message)) agreed = answered[0] ?? agreed;
      }
    } else if (line.asked) {
      open = [{ line, kind: line.asked.kind, object: objectOf(line.asked) }, ...others];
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

export function isAssent(message: Message): boolean {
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
  const about = objectOf(message);
  const related = about === null ? open.slice(0, 1) : open.filter(({ object }) => object === about);
  if (message.kind === "reading") return related.filter((each) => jobOf(each)?.job === "sense");
  if (message.kind === "found") return related.filter(({ kind }) => kind === "ask_kind");
  const isAnswer = traitsOf(message.kind).answer || (about !== null && isAssent(message));
  return isAnswer ? related : [];
}

function promiseAfter(
  said: Message,
  answered: Request | undefined,
  before: Undertaking | null,
): Undertaking | null {
  if (said.kind === "offer_help") {
    return { job: "help", object: said.object, to: answered?.line.from ?? said.to };
  }
  if (said.kind === "yes" && answered) return jobOf(answered) ?? before;
  const kept = said.kind === "reading" && before?.job === "sense" && before.object === said.object;
  return kept ? null : before;
}

function objectOf(message: Message): number | null {
  return "object" in message ? message.object : null;
}

/** A job that the player did or helped with ends the calls for it, and the offers of help. */
export function isMootAfter({ kind, object, line }: Request, job: Worked): boolean {
  if (object !== job.object || line.tick > job.tick || !line.asked) return false;
  return "verb" in line.asked ? line.asked.verb === job.verb : kind === "offer_help";
}

/** Help with a lift is moot once the object is off the floor, and any job once it has gone. */
export function isOvertaken({ kind, object }: Request, objects: KnownObjects): boolean {
  const status = objects.get(object ?? 0)?.status;
  if (status === "collected" || status === "gone") return !isQuestion(kind);
  return status === "carried" && traitsOf(kind).group === "help";
}
