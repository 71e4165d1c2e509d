/** Reading a scenario's rooms and doors. Rooms are numbered from 1. */

import type { Door, PublicScenario } from "../generated";
import { contains, type Point } from "../map/scene";

type Plan = PublicScenario["map"];

const AT_THE_EDGE_M = 0.05;

export function roomAt({ rooms }: Plan, point: Point): number | null {
  return rooms.findIndex((room) => contains(room, point)) + 1 || null;
}

export function middleOf({ span: [x1, y1, x2, y2] }: Door): Point {
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
}

export function doorsTo({ rooms, doors }: Plan, number: number): Door[] {
  const room = rooms[number - 1];
  if (!room) return [];
  const outside = (value: number, [low, high]: readonly [number, number]) =>
    Math.max(low - value, value - high, 0);
  return doors.filter((door) => {
    const { x, y } = middleOf(door);
    return outside(x, room.x) + outside(y, room.y) <= AT_THE_EDGE_M;
  });
}

export function roomsBehind(plan: Plan, door: string): number[] {
  const numbers = plan.rooms.map((_, index) => index + 1);
  return numbers.filter((number) => doorsTo(plan, number).some(({ name }) => name === door));
}
