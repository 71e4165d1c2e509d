/** The names of rooms, zones and the goal, from above. */

import { t } from "../generated/words/map";
import { roomColour } from "./palette";
import type { Pen } from "./pen";
import { along, goalTitle, roomTitle } from "./places";
import type { FloorPlan, PlanRoom, Point } from "./scene";

const SMALLEST_PX = 6;
/** The share of a place's width that its name may take. */
const ROOM_FOR_TEXT = 0.88;

/** The pixels that a name takes, about its centre. */
export type Sign = Point & { width: number; height: number };

/** A room that a team must speak of, or mind, has a sign. Any other has its number on the floor. */
function hasSign(room: PlanRoom, { map }: FloorPlan): boolean {
  return Boolean(room.name || room.admits || room.private || map.doors?.length);
}

/** What is painted on the floor, and so lies under the fog. */
export function drawFloorNames(pen: Pen, plan: FloorPlan): void {
  for (const [index, room] of plan.map.rooms.entries()) {
    if (hasSign(room, plan)) continue;
    const { at, width, height } = pen.measureArea(room);
    const title = pen.compact ? `${index + 1}` : roomTitle(room, index + 1);
    const most = Math.min(width / (pen.compact ? 2 : 7.5), height / 2);
    pen.text(title, at, pen.fit(title, most, width * ROOM_FOR_TEXT), roomColour(index + 1, 30, 38));
  }
  if (plan.goal || pen.compact) return;
  const radius = plan.goal_radius * pen.scale;
  const size = pen.fit(goalTitle(), Math.min(radius / 3.5, 28), 2 * radius * ROOM_FOR_TEXT);
  pen.text(goalTitle(), pen.toPixels({ x: 0, y: 0 }), size, "#ffffff40");
}

/** Signs are read through the fog. Each is at an edge, where things and robots seldom hide it. */
export function drawSigns(pen: Pen, plan: FloorPlan): Sign[] {
  const signs: Sign[] = [];
  for (const [index, room] of plan.map.rooms.entries()) {
    if (hasSign(room, plan)) signs.push(drawRoomSign(pen, plan, room, index + 1));
  }
  for (const zone of pen.compact ? [] : (plan.map.zones ?? [])) {
    const { at, width, height } = pen.measureArea(zone);
    const title = zone.name.toUpperCase();
    const size = pen.fit(title, 12, Math.max(width * ROOM_FOR_TEXT, 70));
    const y = at.y - height / 2 + (height < 70 ? -9 : 11);
    pen.text(title, { x: at.x, y }, size, "#dbe4f2");
    signs.push({ x: at.x, y, width: pen.measure(title, size), height: size });
  }
  return signs;
}

function drawRoomSign(pen: Pen, { map }: FloorPlan, room: PlanRoom, number: number): Sign {
  const { at, width, height } = pen.measureArea(room);
  const space = width * ROOM_FOR_TEXT;
  const whole = pen.compact && !room.name ? `${number}` : roomTitle(room, number);
  const most = pen.compact ? 8 : Math.min(Math.max(width / 11, 11), 20);
  const title = pen.fit(whole, most, space) < SMALLEST_PX ? `${whole.slice(0, 4)}.` : whole;
  const size = pen.fit(title, most, space);
  const doors = (map.doors ?? []).map(({ span }) => along(span, 0.5));
  const hasDoorAt = (edge: number) =>
    doors.some(({ x, y }) => room.x[0] < x && x < room.x[1] && Math.abs(y - edge) < 0.1);
  const inwards = hasDoorAt(room.y[1]) && !hasDoorAt(room.y[0]) ? -1 : 1;
  const y = at.y - inwards * Math.max(0, height / 2 - 0.1 * pen.scale - size * 0.9);
  const ink = roomColour(number, 45, 74);
  pen.text(title, { x: at.x, y }, size, ink);
  const sign = { x: at.x, y, width: pen.measure(title, size), height: size };
  if (!room.admits || pen.compact) return sign;
  const limit = t("admits", { count: room.admits });
  const below = { x: at.x, y: y + inwards * (size / 2 + 7) };
  pen.text(limit, below, pen.fit(limit, 10, space), ink, 500);
  return { ...sign, y: y + inwards * 6, height: size + 12 };
}
