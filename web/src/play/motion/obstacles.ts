import { type Area, distance, type FloorPlan, type Point, type Segment } from "../../map/scene";

const WALL_RADIUS_M = 0.1;

export interface Surroundings {
  plan: FloorPlan;
  boxes: readonly Point[];
  robots: readonly Point[];
  /** Closed doors, and doorways that a thing fills. */
  barriers?: readonly Segment[];
  /** A room that has no space for the robot, which is held at its threshold. */
  fullRoom?: Area;
}

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** Keeps a predicted position out of solid things. The server's physics has the last word. */
export function keepClear(point: Point, around: Surroundings): Point {
  const { plan, boxes, robots, barriers = [], fullRoom } = around;
  const { map, robot_radius: radius } = plan;
  let at = point;
  const standOff = (nearest: Point, gap: number) => {
    const stretch = gap / distance(at, nearest);
    if (stretch <= 1 || !Number.isFinite(stretch)) return;
    at = {
      x: nearest.x + (at.x - nearest.x) * stretch,
      y: nearest.y + (at.y - nearest.y) * stretch,
    };
  };
  for (const robot of robots) standOff(robot, 2 * radius);
  const half = plan.object_size / 2;
  for (const { x, y } of boxes) {
    standOff({ x: clamp(at.x, x - half, x + half), y: clamp(at.y, y - half, y + half) }, radius);
  }
  if (fullRoom) standOff({ x: clamp(at.x, ...fullRoom.x), y: clamp(at.y, ...fullRoom.y) }, radius);
  for (const [x1, y1, x2, y2] of [...map.walls, ...barriers]) {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = clamp(((at.x - x1) * dx + (at.y - y1) * dy) / (dx * dx + dy * dy), 0, 1);
    standOff({ x: x1 + along * dx, y: y1 + along * dy }, radius + WALL_RADIUS_M);
  }
  const east = map.width / 2 - radius - WALL_RADIUS_M;
  const north = map.height / 2 - radius - WALL_RADIUS_M;
  return { x: clamp(at.x, -east, east), y: clamp(at.y, -north, north) };
}
