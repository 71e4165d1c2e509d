/** What the player could take up, when nobody is waiting for them. */

import { lineage } from "../../../../common/kinds";
import { isOnFloor, type KnownObject } from "../../../../common/knowledge";
import { doorsTo, roomAt } from "../../../../common/places";
import type { Way } from "../../../../generated";
import { t } from "../../../../generated/words/hint";
import { t as task } from "../../../../generated/words/task";
import { distance, type Point } from "../../../../map/scene";
import type { Game } from "../../../Game";
import {
  isSearched,
  roomCentre,
  roomNumbers,
  roomOf,
  shutRooms,
  wayTo,
} from "../../../knowledge/whereabouts";
import { capitalised, either } from "../../../wording";
import { ask, howToMove, walkTo, walkToThing } from "../../hints";
import type { Hint } from "../../TaskPage";
import { askAbout, untold, untoldRooms } from "../reports";
import { callAbout, dividedOrder, intents } from "../talk";
import { CARRY, hasPoints, isOwn, isUseful, usefulWay, waysOf, whoCanTell } from "../ways";
import { atHand, inDoubt, standingObjection } from "./atHand";
import { withinShare } from "./duties";

interface Chore {
  thing: KnownObject;
  way: Way;
}

/** The first of the order that no teammate is bringing. */
function nextToFetch(game: Game): string | undefined {
  return dividedOrder(game).find(({ robot }) => !robot)?.kind;
}

function nearestFirst<T>({ now }: Game, items: T[], placeOf: (item: T) => Point | null): T[] {
  const away = (item: T) => distance(placeOf(item) ?? now.me, now.me);
  return items.toSorted((a, b) => away(a) - away(b));
}

/** The things that can be got at, and that no teammate has taken on. */
function openThings(game: Game): KnownObject[] {
  const taken = intents(game).map(({ object }) => object);
  const shut = shutRooms(game);
  const here = roomAt(game.scenario.map, game.now.me);
  const things = [...game.objects.value.values()].filter((thing) => {
    if (!thing.kind || taken.includes(thing.id) || !wayTo(game, thing)) return false;
    const room = roomOf(game, thing) ?? 0;
    return thing.door || room === here || !shut.includes(room);
  });
  return nearestFirst(game, things, (thing) => wayTo(game, thing));
}

function chores(game: Game): Chore[] {
  const next = nextToFetch(game);
  const hasOrder = game.situation.value.wanted !== null;
  return openThings(game).flatMap((thing) => {
    const way = usefulWay(game, thing);
    if (!way) return [];
    const isDue = lineage(game.scenario, thing.kind).includes(next ?? "");
    return hasOrder && way.verb === CARRY && !thing.door && !isDue ? [] : { thing, way };
  });
}

/** After the task has refused a job, what else can be done is likely to be the remedy. */
export function afterObjection(game: Game): Hint | null {
  const objection = standingObjection(game);
  if (!objection) return null;
  const remedies = openThings(game).flatMap((thing) => {
    const isAside = ({ verb, helpers }: Way) =>
      helpers !== null && !isUseful(game, thing.kind ?? "", verb);
    const way =
      thing.kind !== objection.kind && !thing.door && waysOf(game, thing.kind).find(isAside);
    return way ? { thing, way } : [];
  });
  const [remedy] = remedies;
  const hint =
    remedy &&
    (game.nearby.reach.includes(remedy.thing.id)
      ? atHand(game, remedy.thing, remedy.way)
      : goTo(game, remedy));
  return { ...hint, text: objection.text };
}

export function besideThing(game: Game): Hint | null {
  const { subject, nearby } = game;
  const near = chores(game).filter(({ thing }) => nearby.reach.includes(thing.id));
  const ranked = near.toSorted((a, b) => Number(b.thing === subject) - Number(a.thing === subject));
  const isAtHand = ({ thing, way }: Chore) =>
    thing === subject || way.helpers === 0 || (!isOwn(way) && way.is_needed);
  const hint = ranked
    .filter(isAtHand)
    .map(({ thing, way }) => atHand(game, thing, way))
    .find(Boolean);
  if (hint || !subject || !nearby.reach.includes(subject.id)) return hint ?? null;
  return usefulWay(game, subject) ? null : inDoubt(game, subject);
}

export function whileFree(game: Game, firstPerson: boolean): Hint {
  const hasNews = untold(game).some(
    (thing) => usefulWay(game, thing) || whoCanTell(game, thing).length,
  );
  // These last until the very report is made, which would press one wording on whoever must type it.
  const mayUrge = game.radio.isHeard && game.radio.hasButtons;
  if (hasNews && mayUrge) return { text: t("tell"), action: "tell" };
  const [searched] = untoldRooms(game);
  if (searched && mayUrge) {
    return { text: t("tell_searched", { place: game.names.room(searched) }), action: "tell" };
  }
  const share = withinShare(game);
  if (share) return share;
  const open = chores(game).filter(({ thing }) => callAbout(game, thing.id)?.answer !== "refused");
  const own = open.filter(({ way }) => isOwn(way) || way.is_needed);
  const due = ({ thing }: Chore) => thing.expires ?? Number.MAX_SAFE_INTEGER;
  // What the player can do alone keeps nobody waiting, so it comes before a search, and the rest after.
  const [alone] = own.filter(({ way }) => way.helpers === 0).toSorted((a, b) => due(a) - due(b));
  if (alone) return goTo(game, alone);
  const onward = lookCloser(game) ?? followTip(game) ?? search(game, firstPerson);
  if (onward) return onward;
  if (own[0]) return goTo(game, own[0]);
  return askForOthers(game, open) ?? askToOpen(game) ?? lookAgain(game);
}

function goTo(game: Game, { thing, way }: Chore): Hint {
  const { verb } = way;
  if (!isOwn(way)) {
    const who = either(way.able.map((robot) => game.names.robot(robot)));
    const text = t("go_assist", { who, verb, thing: game.names.thing(thing) });
    return { text, offer: walkToThing(game, thing) };
  }
  const room = roomOf(game, thing);
  const gaps = { verb, thing: game.names.thing(thing), place: room ? game.names.room(room) : "" };
  const what = verb === CARRY ? "go_carry" : "go_work";
  const key = room ? (thing.door ? "go_unblock" : (`${what}_in` as const)) : what;
  return { text: t(key, gaps), offer: walkToThing(game, thing) };
}

function lookCloser(game: Game): Hint | null {
  const thing = openThings(game).find(
    (each) => whoCanTell(game, each).includes(game.name) && !game.commands.approached.has(each.id),
  );
  if (!thing) return null;
  return {
    text: t("go_look", { thing: game.names.thing(thing) }),
    offer: walkToThing(game, thing),
  };
}

function followTip(game: Game): Hint | null {
  const { hearsay, visits, names, scenario } = game;
  const [shut, next] = [shutRooms(game), nextToFetch(game)];
  const tip = hearsay.tips.find(({ what, room, tick }) => {
    if (shut.includes(room) || (visits.ticks.value[room] ?? -1) > tick) return false;
    return !next || lineage(scenario, what).includes(next);
  });
  if (!tip) return null;
  const gaps = {
    who: names.robot(tip.from),
    kind: names.one(tip.what),
    place: names.room(tip.room),
  };
  return { text: t("go_lead", gaps), offer: walkTo(game, gaps.place, roomCentre(game, tip.room)) };
}

/** The nearest room that is open and unsearched, and that no teammate has named. */
export function roomToSearch(game: Game): number | undefined {
  const spoken = [
    ...intents(game).map(({ searches }) => searches),
    ...shutRooms(game),
    game.nearby.held_at,
  ];
  const rooms = roomNumbers(game).filter(
    (room) => !isSearched(game, room) && !spoken.includes(room),
  );
  return nearestFirst(game, rooms, (room) => roomCentre(game, room))[0];
}

export function walkToRoom(game: Game, room: number | undefined): Hint["offer"] {
  return room ? walkTo(game, game.names.room(room), roomCentre(game, room)) : undefined;
}

function search(game: Game, firstPerson: boolean): Hint | null {
  const room = roomToSearch(game);
  if (!room) return null;
  const [offer, place, next] = [walkToRoom(game, room), game.names.room(room), nextToFetch(game)];
  if (Object.keys(game.visits.ticks.value).length === 0 && !game.latest("arrived")) {
    return { text: t("search", { aim: task("hint"), how: howToMove(firstPerson) }), offer };
  }
  const text = next
    ? t("search_for", { kind: game.names.one(next), place })
    : t("search_on", { place });
  return { text, offer };
}

function askForOthers(game: Game, open: Chore[]): Hint | null {
  const chore = open.find(({ thing }) => isOnFloor(thing) && !callAbout(game, thing.id));
  if (!chore || !game.radio.isHeard) return null;
  const { thing, way } = chore;
  const who = either(way.able.map((robot) => game.names.robot(robot)));
  return {
    text: t("ask_able", { who, verb: way.verb, thing: game.names.thing(thing) }),
    offer: ask(game, who, () => askAbout(game, thing, way)),
  };
}

function askToOpen(game: Game): Hint | null {
  const { scenario, guide, names, situation, radio } = game;
  for (const room of shutRooms(game).filter((each) => !isSearched(game, each))) {
    for (const { name } of doorsTo(scenario.map, room)) {
      const [to] = guide.openers[name] ?? [];
      if (!to || to === game.name || situation.value.openDoors[name] || !radio.isHeard) continue;
      const who = names.robot(to);
      return {
        text: capitalised(t("door_shut", { door: names.place(name), who })),
        offer: ask(game, who, () => radio.say({ kind: "go_to_room", room, to })),
      };
    }
  }
  return null;
}

/** Things may appear or be missed, so the room that was seen longest ago is worth another look. */
function lookAgain(game: Game): Hint {
  const shut = shutRooms(game);
  const seenAt = (room: number) => game.visits.ticks.value[room] ?? -1;
  const open = nearestFirst(game, roomNumbers(game), (room) => roomCentre(game, room));
  const [room] = open
    .filter((each) => !shut.includes(each))
    .toSorted((a, b) => seenAt(a) - seenAt(b));
  const isOthers = intents(game).some(
    ({ object, brings, searches }) => object ?? brings ?? searches,
  );
  const offer = game.sight === null ? undefined : walkToRoom(game, room);
  // A task that keeps its own score may have more to come, and only it can say what to do meanwhile.
  if (!game.situation.value.wanted && !hasPoints(game.scenario))
    return { text: task("hint"), offer };
  return { text: t(isOthers ? "left_to_others" : "nothing_left"), offer };
}
