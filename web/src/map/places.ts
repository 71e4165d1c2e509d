/** What both views need to know of rooms, zones and doors. */

import { t } from "../generated/words/map";
import {
  contains,
  type FloorPlan,
  isOpen,
  type PlanRoom,
  type Point,
  type Scene,
  type SceneObject,
  type Segment,
} from "./scene";

/** Rooms are numbered from 1. */
export function roomTitle({ name }: PlanRoom, number: number): string {
  return (name ?? t("room", { number })).toUpperCase();
}

export function goalTitle(): string {
  return t("goal").toUpperCase();
}

/** The rooms that cannot be seen into from a place. */
export function hiddenRooms({ map }: FloorPlan, from: Point): PlanRoom[] {
  return map.rooms.filter((room) => room.private && !contains(room, from));
}

export function closedDoors(scene: Scene): Segment[] {
  return (scene.plan.map.doors ?? [])
    .filter((door) => !isOpen(scene, door))
    .map(({ span }) => span);
}

/** The doorway that an object fills, if it does. */
export function blockedSpan({ map }: FloorPlan, object: SceneObject): Segment | undefined {
  if (!object.door || object.carrier || object.collected) return undefined;
  return map.doors?.find(({ name }) => name === object.door)?.span;
}

/** The point that is `share` of the way from a segment's first end to its second. */
export function along([x1, y1, x2, y2]: Segment, share: number): Point {
  return { x: x1 + (x2 - x1) * share, y: y1 + (y2 - y1) * share };
}

export function lengthOf([x1, y1, x2, y2]: Segment): number {
  return Math.hypot(x2 - x1, y2 - y1);
}

/** Where copies of something `width` wide stand to fill a length: an odd number, the middle last. */
export function sharesToFill(length: number, width: number): number[] {
  const eachSide = Math.min(Math.max(1, Math.round((length / width - 1) / 2)), 20);
  const count = 2 * eachSide + 1;
  const shares = Array.from({ length: count }, (_, index) => (index + 0.5) / count);
  return shares.sort((a, b) => Math.abs(b - 0.5) - Math.abs(a - 0.5));
}
