/** Where things and places are, as far as this seat knows. */

import { isOnFloor, type KnownObject } from "../../common/knowledge";
import { doorsTo, roomAt, roomsBehind } from "../../common/places";
import type { Door } from "../../generated";
import { centreOf, type Point } from "../../map/scene";
import type { Knowledge } from "./Knowledge";

/** The room that a thing is in, or whose way it blocks. */
export function roomOf({ scenario: { map } }: Knowledge, thing: KnownObject): number | null {
  if (!isOnFloor(thing)) return thing.saidRoom;
  return thing.door ? (roomsBehind(map, thing.door)[0] ?? null) : roomAt(map, thing.place);
}

export function roomCentre({ scenario }: Knowledge, number: number | null): Point | null {
  const room = scenario.map.rooms[(number ?? 0) - 1];
  return room ? centreOf(room) : null;
}

/** A room or a zone by its name, or the goal for none. */
export function placeCentre({ scenario: { map, goal } }: Knowledge, name?: string | null): Point {
  const called = name ?? goal;
  const area =
    map.zones.find((zone) => zone.name === called) ??
    map.rooms.find((room, index) => (room.name ?? `room ${index + 1}`) === called);
  return area ? centreOf(area) : { x: 0, y: 0 };
}

/** Where to go for a thing: its place, or the room that it was said to be in, until that is seen. */
export function wayTo(known: Knowledge, thing: KnownObject): Point | null {
  if (isOnFloor(thing)) return thing.place;
  if (thing.status !== null && thing.status !== "missing") return null;
  const visited = known.visits.ticks.value[thing.saidRoom ?? 0] ?? -Infinity;
  return visited > thing.saidAt ? null : roomCentre(known, thing.saidRoom);
}

/** The doorways that no robot can pass just now: closed, or filled by a thing. */
export function barredDoors({ scenario, situation, objects }: Knowledge): Door[] {
  if (scenario.map.doors.length === 0) return [];
  const filled = [...objects.value.values()].filter(isOnFloor).map(({ door }) => door);
  const { openDoors } = situation.value;
  return scenario.map.doors.filter(({ name }) => !openDoors[name] || filled.includes(name));
}

/** The rooms whose every door is barred to this robot, or that are said to be blocked. */
export function shutRooms(known: Knowledge): number[] {
  const { scenario, guide, name, objects, hearsay, visits } = known;
  const things = [...objects.value.values()].filter(isOnFloor);
  const barred = barredDoors(known).filter(
    (door) =>
      !guide.openers[door.name]?.includes(name) || things.some((each) => each.door === door.name),
  );
  return roomNumbers(known).filter((room) => {
    const doors = doorsTo(scenario.map, room);
    if (doors.length > 0 && doors.every((door) => barred.includes(door))) return true;
    return hearsay.blocked.has(room) && !(room in visits.ticks.value);
  });
}

export function isSearched({ sight, visits, hearsay }: Knowledge, room: number): boolean {
  return sight === null || room in visits.ticks.value || hearsay.searched.has(room);
}

export function roomNumbers({ scenario }: Knowledge): number[] {
  return scenario.map.rooms.map((_, index) => index + 1);
}
