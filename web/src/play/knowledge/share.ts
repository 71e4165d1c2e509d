/** The part of the work that is the player's. It outlasts the request that gave it. */

import { TICKS_PER_SECOND } from "../../common/format";
import type { Message } from "../../generated";
import { type ChatLine, recent, traitsOf, valueIn } from "./chat";
import type { Request } from "./requests";

const SHARE_TICKS = 180 * TICKS_PER_SECOND;
const WORK: Message["kind"][] = ["sense_room", "collect", "do"];

/** The latest work that was asked of the player, less what they declined or another has taken. */
export function shareOf(
  lines: readonly ChatLine[],
  tick: number,
  me: string,
  hasOneMate = false,
): Request[] {
  let share: Request[] = [];
  // The last request of all, until it is agreed to. A bare "no" declines it.
  let pending: ChatLine | null = null;
  for (const line of recent(lines, tick - SHARE_TICKS)) {
    for (const message of line.messages) {
      const ends = (part: Request) =>
        isDone(message, part) ||
        (line.tone === "own"
          ? declines(message, part, pending)
          : takesBack(message, line, part, me));
      share = share.filter((part) => !ends(part));
      if (line.tone === "own" && traitsOf(message.kind).answer === "accepted") pending = null;
    }
    const given = workIn(line, me, hasOneMate);
    if (given.length) share = given;
    // A request that was never taken up gives way to its speaker's next job.
    else if (line.asked && traitsOf(line.asked.kind).job === "sense") {
      share = share.filter(
        (part) => part.line.seq !== pending?.seq || part.line.from !== line.from,
      );
    }
    if (line.asked) pending = line;
  }
  return share;
}

function workIn(line: ChatLine, me: string, hasOneMate: boolean): Request[] {
  if (!line.asked) return [];
  // An order to everyone is the player's own only in a pair, or as part of a split.
  const isToMe = hasOneMate || line.messages.some(({ kind }) => kind === "split_up");
  return (line.corrects ? [line.asked] : line.messages)
    .filter(({ kind, to }) => WORK.includes(kind) && (to === me || (to === null && isToMe)))
    .map((asked) => ({
      line: { ...line, asked },
      kind: asked.kind,
      object: valueIn(asked, "object"),
    }));
}

export function roomOfShare({ line, kind }: Request): number | null {
  return kind === "sense_room" && line.asked ? valueIn(line.asked, "room") : null;
}

function isAbout(message: Message, part: Request): boolean {
  const [object, room] = [valueIn(message, "object"), valueIn(message, "room")];
  return object ? object === part.object : room !== null && room === roomOfShare(part);
}

function isDone(message: Message, part: Request): boolean {
  const reports: Message["kind"][] = ["done", "room_clear", "collected", "did"];
  return reports.includes(message.kind) && isAbout(message, part);
}

function declines(message: Message, part: Request, pending: ChatLine | null): boolean {
  // The player has named a room of their own choosing.
  if (message.kind === "status" && message.room) return !isAbout(message, part);
  if (traitsOf(message.kind).answer !== "refused") return false;
  if (valueIn(message, "object")) return isAbout(message, part);
  if (!pending?.asked || (message.to ?? pending.from) !== pending.from) return false;
  const isCheck = pending.asked.kind === "check_in" && isAbout(pending.asked, part);
  return pending.seq === part.line.seq || isCheck;
}

function takesBack(message: Message, { from }: ChatLine, part: Request, me: string): boolean {
  if (message.kind === "take_over" || message.kind === "leave_object")
    return isAbout(message, part);
  if (message.kind === "status" && message.activity === "collecting")
    return part.kind === "collect" && isAbout(message, part);
  if (message.kind === "correction") return from === part.line.from && isAbout(message, part);
  return message.kind === "release" && from === part.line.from && (message.to ?? me) === me;
}
