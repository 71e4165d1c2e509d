/** What the team has said of its work, as far as that bears on the player's next step. */

import { TICKS_PER_SECOND } from "../../../common/format";
import { lineage } from "../../../common/kinds";
import type { Message } from "../../../generated";
import type { Game } from "../../Game";
import { type ChatLine, recent, traitsOf } from "../../knowledge/chat";

/** A teammate who has said nothing for longer may have turned to something else. */
const INTENT_TICKS = 60 * TICKS_PER_SECOND;
const UNANSWERED_TICKS = 20 * TICKS_PER_SECOND;
const CALLS: Message["kind"][] = ["need_help", "need_help_to", "need_someone", "ask_kind"];

/** What a robot has said that it is doing, or is seen to carry. */
export interface Intent {
  robot: string;
  object?: number | null;
  /** The kind that it is bringing. */
  brings?: string | null;
  searches?: number | null;
}

function lately({ lines, now }: Game): ChatLine[] {
  return recent(lines.value, now.tick - INTENT_TICKS);
}

/** Each robot's latest, the player's own included. */
export function statedIntents(game: Game): Intent[] {
  const byRobot = new Map<string, Intent>();
  for (const { from: robot, messages } of lately(game)) {
    for (const message of robot ? messages : []) {
      const intent = intentOf(game, message);
      if (robot && intent) byRobot.set(robot, { ...intent, robot });
      if (message.kind === "has" && message.robot) {
        byRobot.set(message.robot, { robot: message.robot, object: message.object });
      }
    }
  }
  return [...byRobot.values()].filter(({ object }) => !isOver(game, object));
}

/** The teammates' intents. What a robot is seen to carry counts for more than what it has said. */
export function intents(game: Game): Intent[] {
  const stated = statedIntents(game);
  return game.teammates.flatMap(({ name: robot }): Intent | Intent[] => {
    const object = game.now.robots.find(({ name }) => name === robot)?.carrying;
    if (object) return { robot, object, brings: game.objects.value.get(object)?.kind };
    return stated.filter((each) => each.robot === robot);
  });
}

function isOver({ objects }: Game, id: number | null | undefined): boolean {
  const status = objects.value.get(id ?? 0)?.status;
  return status === "collected" || status === "gone";
}

function intentOf({ objects }: Game, message: Message): Omit<Intent, "robot"> | null {
  switch (message.kind) {
    case "will_fetch":
      return { brings: message.what };
    case "will_do":
      return { object: message.object };
    case "status": {
      const { activity, object, room } = message;
      if (activity === "collecting")
        return { object, brings: objects.value.get(object ?? 0)?.kind };
      return activity === "sensing" ? { searches: room } : {};
    }
    case "take_over":
      return { object: message.object, searches: message.room };
    case "collected":
    case "dropped":
    case "did":
      return {};
    default:
      return null;
  }
}

/** The order that is still to come, with the teammate who is bringing each, if any. */
export function dividedOrder(game: Game): { kind: string; robot?: string }[] {
  const free = intents(game);
  return (game.situation.value.wanted ?? []).map((kind) => {
    const index = free.findIndex(({ brings }) => lineage(game.scenario, brings).includes(kind));
    return { kind, robot: index < 0 ? undefined : free.splice(index, 1)[0]?.robot };
  });
}

export interface Call {
  answer: "none" | "coming" | "refused";
  by: string | null;
}

/** The player's own standing call about a thing. One that nobody answers lapses sooner. */
export function callAbout(game: Game, id: number): Call | null {
  const isAbout = (message: Message) => "object" in message && message.object === id;
  const lines = lately(game);
  const start = lines.findLastIndex(
    ({ tone, messages }) =>
      tone === "own" && messages.some((each) => CALLS.includes(each.kind) && isAbout(each)),
  );
  const asked = lines[start];
  if (!asked) return null;
  let call: Call = { answer: "none", by: null };
  for (const { from, messages, tone } of lines.slice(start + 1)) {
    const answers = messages.filter(
      (each) => isAbout(each) || (each.to === game.name && !("object" in each && each.object)),
    );
    for (const { kind } of tone === "own" ? [] : answers) {
      const { answer } = traitsOf(kind);
      if (answer === "accepted") call = { answer: "coming", by: from };
      else if (answer === "refused" && (call.answer !== "coming" || call.by === from)) {
        call = { answer: "refused", by: from };
      }
    }
  }
  return call.answer === "coming" || game.now.tick - asked.tick < UNANSWERED_TICKS ? call : null;
}
