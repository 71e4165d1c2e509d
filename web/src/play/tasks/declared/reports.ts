/** What the player's buttons say of things: finds, and calls for help. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { lineage } from "../../../common/kinds";
import { isOnFloor, type KnownObject } from "../../../common/knowledge";
import type { Way } from "../../../generated";
import { t } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { problem } from "../../knowledge/notices";
import { roomOf } from "../../knowledge/whereabouts";
import type { Phrase } from "../../link/phrase";
import { statedIntents } from "./talk";
import { CARRY, fitness, usefulWay, waysOf, whoCanTell } from "./ways";

/** Room for the longest find's sentence, to split a long report between utterances. */
const FIND_CHARACTERS = 140;

const untoldOf = new WeakMap<Game, ReadonlySignal<KnownObject[]>>();

function seenThings({ objects }: Game): KnownObject[] {
  return [...objects.value.values()].filter(
    (each) => each.kind && isOnFloor(each) && !each.isReported,
  );
}

/** The things that the player has seen, and that nobody has been heard to speak of as they are. */
export function untold(game: Game): KnownObject[] {
  const cached = untoldOf.get(game) ?? computed(() => findUntold(game));
  untoldOf.set(game, cached);
  return cached.value;
}

function findUntold(game: Game): KnownObject[] {
  if (game.sight === null) return [];
  const told = new Map<number | null, string | null>();
  for (const { messages, tone, heardBy } of game.lines.value) {
    for (const message of tone === "own" && heardBy.length === 0 ? [] : messages) {
      if (message.kind === "found" || message.kind === "blocked")
        told.set(message.object, message.what);
    }
  }
  return seenThings(game).filter(
    ({ id, kind }) => !lineage(game.scenario, told.get(id)).includes(kind ?? ""),
  );
}

export function findOf(game: Game, thing: KnownObject): Phrase[] {
  const { id: object, kind: what, place, door } = thing;
  if (!what) return [];
  const room = roomOf(game, thing);
  if (door && room) return [{ kind: "blocked", room, what, object }];
  const found: Phrase = { kind: "found", what, object, room };
  if (room || !place) return [found];
  const [x, y] = [Math.round(place.x * 10) / 10, Math.round(place.y * 10) / 10];
  return [found, { kind: "location", object, x, y }];
}

export function tellOf(game: Game, things: readonly KnownObject[]): void {
  if (things.length === 0) game.tell(problem(t("notice.nothing_to_tell")));
  game.radio.sayAll(
    things.flatMap((thing) => findOf(game, thing)),
    FIND_CHARACTERS,
  );
}

/** The rooms that the player has searched, and that nobody has been heard to say are searched. */
export function untoldRooms({ sight, visits, hearsay, lines }: Game): number[] {
  const rooms = Object.keys(visits.ticks.value).map(Number);
  const untold = sight === null ? [] : rooms.filter((room) => !hearsay.searched.has(room));
  if (untold.length === 0) return [];
  const said = lines.value.flatMap(({ tone, heardBy, messages }) =>
    tone === "own" && heardBy.length ? messages : [],
  );
  const told = said.map(
    (each) => (each.kind === "done" || each.kind === "room_clear") && each.room,
  );
  return untold.filter((room) => !told.includes(room));
}

/** What is new, searched rooms included, or else every find again. */
export function tellFinds(game: Game): void {
  const [things, rooms] = [untold(game), untoldRooms(game)];
  const searches = rooms.map((room): Phrase => ({ kind: "done", room }));
  const news = [...things.flatMap((thing) => findOf(game, thing)), ...searches];
  if (news.length) game.radio.sayAll(news, FIND_CHARACTERS);
  else tellOf(game, seenThings(game));
}

export function hasToldOfLoad(game: Game, { id, kind }: KnownObject): boolean {
  return statedIntents(game).some(
    ({ robot, object, brings }) =>
      robot === game.name &&
      (object ? object === id : lineage(game.scenario, kind).includes(brings ?? "")),
  );
}

export function tellOfLoad(game: Game, { id: object }: KnownObject): void {
  game.radio.say({ kind: "status", activity: "collecting", object });
}

/** The way that a call about a thing is for. None where the question is what the thing is. */
export function wayToAskFor(game: Game, thing: KnownObject): Way | undefined {
  const ways = waysOf(game, thing.kind);
  const { carrying, working } = game.now.me;
  if (carrying === thing.id) {
    const fit = fitness(game, thing.kind);
    if (fit === "unready") return usefulWay(game, thing);
    return fit === "doubtful" ? undefined : ways.find(({ verb }) => verb === CARRY);
  }
  const inHand = working === thing.id && ways.find(({ verb }) => verb === game.commands.verb);
  return (
    inHand || (usefulWay(game, thing) ?? (whoCanTell(game, thing).length ? undefined : ways[0]))
  );
}

/** Asks for helpers, or for someone able, and says where the thing is if nobody has yet. */
export function askAbout(game: Game, thing: KnownObject, way = wayToAskFor(game, thing)): void {
  const where = untold(game).includes(thing) ? findOf(game, thing) : [];
  game.radio.sayAll([...where, callFor(thing.id, way)], FIND_CHARACTERS);
}

function callFor(object: number, way: Way | undefined): Phrase {
  if (!way) return { kind: "ask_kind", object };
  const { verb, helpers } = way;
  if (helpers === null) return { kind: "need_someone", verb, object };
  const count = helpers > 1 ? helpers : null;
  return verb === CARRY
    ? { kind: "need_help", object, count }
    : { kind: "need_help_to", verb, object, count };
}
