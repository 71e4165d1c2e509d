import { lineage } from "../../common/kinds";
import type { KnownObject } from "../../common/knowledge";
import type { Message, Position, Whereabouts } from "../../generated";
import { distance, type Point } from "../../map/scene";
import type { ChatLine } from "./chat";
import type { Knowledge } from "./Knowledge";
import type { Request } from "./requests";
import { placeCentre, roomCentre, roomOf, wayTo } from "./whereabouts";

const WISHES: Partial<Record<Message["kind"], Errand["wish"]>> = {
  need_help: "help",
  need_help_to: "help",
  help_carry: "help",
  ask_together: "help",
  need_someone: "do",
  do: "do",
  collect: "do",
  fetch: "do",
  ask_kind: "look",
  come_here: "come",
  follow_me: "come",
  go_to_room: "go",
  go_to_goal: "go",
  sense_room: "search",
};

/** What a request wants of the player, and where. */
export interface Errand {
  wish?: "help" | "do" | "look" | "come" | "go" | "search";
  /** The asker can manage without the help. */
  isOptional: boolean;
  from: string;
  tick: number;
  verb?: string;
  thing?: KnownObject;
  room: number | null;
  place: Point | null;
  /** What that place is called. */
  label: string;
}

export function errandOf(known: Knowledge, { line, kind, object }: Request): Errand {
  const { names } = known;
  const said: { verb?: string; what?: string | null; room?: number | null } = {
    ...line.asked,
    kind,
  } as object;
  const [wish, from, room] = [WISHES[kind], line.from ?? "", said.room ?? null];
  const thing = object ? known.objects.value.get(object) : described(known, said);
  const ways = kind === "ask_together" ? known.guide.kinds[thing?.kind ?? ""]?.ways : undefined;
  const verb = said.verb ?? ways?.find((way) => way.is_faster_together)?.verb;
  const errand = {
    wish,
    isOptional: kind === "ask_together",
    from,
    tick: line.tick,
    verb,
    thing,
    room,
  };
  const place = thing && wayTo(known, thing);
  if (thing && place) return { ...errand, place, label: names.thing(thing) };
  if (room) return { ...errand, place: roomCentre(known, room), label: names.room(room) };
  if (kind === "go_to_goal") return { ...errand, place: placeCentre(known), label: names.place() };
  const speaker = wish === "help" || wish === "come" ? placeOfRobot(known, from) : null;
  return { ...errand, place: speaker, label: names.robot(from) };
}

/** The nearest thing that fits "the rock in the kitchen". */
function described(
  known: Knowledge,
  { verb, what, room }: { verb?: string; what?: string | null; room?: number | null },
): KnownObject | undefined {
  if (!what && !(verb && room)) return undefined;
  const fits = (thing: KnownObject) =>
    (!what || lineage(known.scenario, thing.kind).includes(what)) &&
    (!room || roomOf(known, thing) === room) &&
    (!verb || known.guide.kinds[thing.kind ?? ""]?.ways.some((way) => way.verb === verb));
  const away = (thing: KnownObject) => distance(wayTo(known, thing) ?? known.now.me, known.now.me);
  const things = [...known.objects.value.values()].filter(
    (each) => wayTo(known, each) && fits(each),
  );
  return things.toSorted((a, b) => away(a) - away(b))[0];
}

/** Where a robot is seen, or else where it last said that it was. */
export function placeOfRobot(known: Knowledge, robot: string): Point | null {
  const seen = known.now.robots.find(({ name }) => name === robot);
  if (seen) return seen;
  const said = lastWordOfPlace(known.lines.value, robot);
  if (said?.kind !== "whereabouts") return said;
  return said.area === "goal" ? placeCentre(known) : roomCentre(known, said.room);
}

export function lastWordOfPlace(
  lines: readonly ChatLine[],
  robot: string,
): Position | Whereabouts | null {
  for (const { from, messages } of lines.toReversed()) {
    for (const message of messages) {
      if (message.kind === "position" && (message.robot ?? from) === robot) return message;
      if (message.kind === "whereabouts" && from === robot) return message;
    }
  }
  return null;
}
