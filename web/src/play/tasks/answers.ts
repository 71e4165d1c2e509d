/** One-click answers to questions of fact. They say only what this seat knows to be so. */

import { lineage } from "../../common/kinds";
import { isOnFloor, type KnownObject, markOf } from "../../common/knowledge";
import { roomAt } from "../../common/places";
import type { Message } from "../../generated";
import type { Game } from "../Game";
import type { ChatLine, Reply } from "../knowledge/chat";
import { roomOf, wayTo } from "../knowledge/whereabouts";
import type { Phrase } from "../link/phrase";
import { fittingReplies } from "./declared/replies";
import { findOf } from "./declared/reports";
import { intents } from "./declared/talk";
import { ownReading } from "./hazards/Actions";
import { pageOf } from "./index";

const MOST_REPLIES = 4;
const MOST_FACTS = 3;
/** Room for one fact's sentence. */
const FACT_CHARACTERS = 70;

/** The server's general replies that would be a guess beside the facts. */
const GUESSES: Partial<Record<Message["kind"], Message["kind"][]>> = {
  ask_who_has: ["has"],
  ask_remaining: ["remaining"],
  ask_sensor: ["sensor"],
  ask_object: ["unknown"],
  ask_kind: ["unknown"],
  ask_where: ["not_seen"],
  ask_status: ["status"],
};

/** The answer from the facts, if there is one, and then the server's replies that fit. */
export function repliesTo(game: Game, line: ChatLine): Reply[] {
  const { asked, from: to } = line;
  const general = fittingReplies(game, line).filter(({ messages }) =>
    messages.every((each) => hasGrounds(game, each)),
  );
  if (!asked) return general;
  if (asked.kind === "say_again") return lastLine(game, line);
  if (asked.kind === "ask_trust" && asked.robot) {
    const { robot } = asked;
    return general.map(({ messages }) => ({
      messages: messages.map((each) => (each.kind === "trust" ? { ...each, robot } : each)),
    }));
  }
  const { radio, scenario } = game;
  const room = radio.isCoded ? 1 : Math.floor(scenario.utterance_characters / FACT_CHARACTERS);
  const facts = factsFor(game, asked).slice(0, Math.min(Math.max(room, 1), MOST_FACTS));
  if (facts.length === 0) return general;
  const isWorthOffering = ({ kind }: Phrase) =>
    !GUESSES[asked.kind]?.includes(kind) &&
    // Somebody has it, so the player is not about to collect it.
    !(asked.kind === "ask_who_has" && !isFree(game, asked.object));
  const answer = { messages: facts.map((fact) => ({ ...fact, to })) };
  const others = general.filter(({ messages }) => messages.every(isWorthOffering));
  return [answer, ...others].slice(0, MOST_REPLIES);
}

/** A verdict needs some reading for it, and a room is done only if the robot has been there. */
function hasGrounds({ objects, visits }: Game, reply: Phrase): boolean {
  if (reply.kind === "done" && reply.room) return reply.room in visits.ticks.value;
  if (reply.kind !== "claim") return true;
  const thing = objects.value.get(reply.object ?? 0);
  return thing !== undefined && [reply.verdict, "disputed"].includes(markOf(thing));
}

function lastLine({ lines }: Game, question: ChatLine): Reply[] {
  const own = lines.value.findLast(({ tone, seq }) => tone === "own" && seq < question.seq);
  if (!own) return [];
  const typed = own.meaning ? own.text : undefined;
  return [{ text: own.meaning ?? own.text, typed, messages: own.messages }];
}

function factsFor(game: Game, asked: Message): Phrase[] {
  const { me } = game.now;
  const thing = "object" in asked ? game.objects.value.get(asked.object ?? 0) : undefined;
  switch (asked.kind) {
    case "ask_whereabouts": {
      const room = roomAt(game.scenario.map, me);
      const area = me.in_goal ? "goal" : "outside";
      return [room ? { kind: "whereabouts", room } : { kind: "whereabouts", area }];
    }
    case "ask_status":
      return me.carrying ? [{ kind: "status", activity: "collecting", object: me.carrying }] : [];
    case "ask_remaining":
      return whatIsLeft(game);
    case "ask_sensor":
      return sensor(game);
    case "ask_who_has":
      return [holder(game, asked.object) ?? { kind: "certainty", sureness: "unsure" }];
    case "ask_certainty":
      return thing ? ownReading(game, thing) : [];
    case "ask_object":
    case "ask_kind":
      return thing ? description(game, thing) : [];
    case "ask_where":
      return [...game.objects.value.values()]
        .filter((each) => lineage(game.scenario, each.kind).includes(asked.what))
        .flatMap((each) => (wayTo(game, each) ? findOf(game, each) : []));
    default:
      return [];
  }
}

function whatIsLeft(game: Game): Phrase[] {
  const { things, rooms } = pageOf(game).remaining(game);
  const left = [
    ...things.map(({ id }): Phrase => ({ kind: "remaining", object: id })),
    ...rooms.map((room): Phrase => ({ kind: "remaining", room })),
  ];
  return left.length ? left : [{ kind: "remaining" }];
}

/** As the briefing stated it. */
function sensor(game: Game): Phrase[] {
  const stated = game.latest("started");
  if (!stated) return [{ kind: "sensor", quality: "none" }];
  const [dangerous, benign] = (["dangerous", "benign"] as const).map((verdict) => ({
    kind: "accuracy" as const,
    percent: Math.round(100 * stated[`${verdict}_accuracy`]),
    verdict,
  }));
  if (!dangerous || !benign) return [];
  return dangerous.percent === benign.percent
    ? [{ ...benign, verdict: null }]
    : [dangerous, benign];
}

function holder(game: Game, object: number): Phrase | null {
  const { now, objects, nearby } = game;
  const thing = objects.value.get(object);
  if (now.me.carrying === object) return { kind: "status", activity: "collecting", object };
  if (thing?.status === "collected") return { kind: "collected", object };
  const robot = intents(game).find((each) => each.object === object)?.robot;
  if (robot) return { kind: "has", object, robot };
  const isInView = thing && isOnFloor(thing) && (nearby.sight?.includes(object) ?? true);
  return isInView ? { kind: "has", object } : null;
}

function isFree(game: Game, object: number): boolean {
  const fact = holder(game, object);
  return !fact || (fact.kind === "has" && !fact.robot);
}

/** One question asks where a thing is, what it is and what it weighs, so all three are told. */
function description(game: Game, thing: KnownObject): Phrase[] {
  const { id: object, weight, status } = thing;
  const reading = ownReading(game, thing);
  const facts: Phrase[] =
    reading.length || !weight ? reading : [{ kind: "weight", object, weight }];
  if (status === "collected" || status === "carried") {
    const held = holder(game, object);
    return held ? [...facts, held] : facts;
  }
  if (!wayTo(game, thing)) return facts;
  if (thing.kind) return [...facts, ...findOf(game, thing)];
  const place: Phrase = { kind: "object_in", object, room: roomOf(game, thing) };
  return facts.length
    ? [...facts, place]
    : [place, { kind: "not_known", object, detail: "weight" }];
}
