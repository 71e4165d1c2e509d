import { drawFloorNames } from "./names";
import { DOOR, INK, PAPER, roomColour } from "./palette";
import type { Pen } from "./pen";
import { along, closedDoors, hiddenRooms } from "./places";
import { distance, type FloorPlan, isOpen, type Point, type Scene } from "./scene";

const WALL = "#8fa3c0";
const WALL_THICKNESS_M = 0.2;

export function drawFloor(pen: Pen, plan: FloorPlan): void {
  const { map, goal, goal_radius } = plan;
  const centre = pen.toPixels({ x: 0, y: 0 });
  pen.box(centre, map.width * pen.scale, map.height * pen.scale).fill("#182334");
  for (const [index, room] of map.rooms.entries())
    pen.area(room).fill(roomColour(index + 1, 32, 21));
  if (!pen.compact) drawGrid(pen, map.width / 2, map.height / 2);
  for (const zone of map.zones ?? []) {
    const isGoal = zone.name === goal;
    pen.area(zone, 4).fill(isGoal ? "#ffffff24" : "#ffffff12");
    pen.stroke(PAPER, pen.compact ? 1 : 2, isGoal ? [] : [7, 4]);
  }
  if (!goal)
    pen
      .circle(centre, goal_radius * pen.scale)
      .fill("#ffffff14")
      .stroke(`${PAPER}99`, 2);
  drawFloorNames(pen, plan);
}

function drawGrid(pen: Pen, east: number, north: number): void {
  const line = (...ends: Point[]) =>
    pen.path(ends.map((end) => pen.toPixels(end))).stroke("#ffffff08", 1);
  for (let x = Math.ceil(-east); x < east; x++) line({ x, y: -north }, { x, y: north });
  for (let y = Math.ceil(-north); y < north; y++) line({ x: -east, y }, { x: east, y });
}

export function drawWalls(pen: Pen, { map }: FloorPlan): void {
  const thickness = Math.max(2, WALL_THICKNESS_M * pen.scale);
  const centre = pen.toPixels({ x: 0, y: 0 });
  pen.box(centre, map.width * pen.scale, map.height * pen.scale).stroke(WALL, thickness);
  for (const [x1, y1, x2, y2] of map.walls) {
    const ends = [pen.toPixels({ x: x1, y: y1 }), pen.toPixels({ x: x2, y: y2 })];
    pen.path(ends, true).stroke(WALL, thickness);
  }
}

/** A closed door is two thick leaves. An open one leaves only their ends, and a dotted sill. */
export function drawDoors(pen: Pen, scene: Scene): void {
  const thickness = Math.max(3, 1.3 * WALL_THICKNESS_M * pen.scale);
  for (const door of scene.plan.map.doors ?? []) {
    const part = (from: number, to: number) =>
      pen.path([from, to].map((share) => pen.toPixels(along(door.span, share))));
    const leaf = isOpen(scene, door) ? 0.07 : 0.485;
    if (isOpen(scene, door)) part(0, 1).stroke(`${DOOR}70`, 1, [2, 4]);
    else part(0, 1).stroke(INK, thickness + 3);
    part(0, leaf).stroke(DOOR, thickness);
    part(1 - leaf, 1).stroke(DOOR, thickness);
  }
}

/** Dims what lies beyond the radius, behind a wall or a closed door, or in a private room. */
export function drawFog(pen: Pen, scene: Scene, sight: NonNullable<Scene["sight"]>): void {
  const { context } = pen;
  const { map } = scene.plan;
  const eye = pen.toPixels(sight);
  const far = 100 * (pen.width + pen.height);
  const beyond = (end: Point): Point => {
    const stretch = far / Math.max(1, distance(eye, end));
    return { x: eye.x + (end.x - eye.x) * stretch, y: eye.y + (end.y - eye.y) * stretch };
  };
  context.beginPath();
  context.rect(0, 0, pen.width, pen.height);
  context.arc(eye.x, eye.y, sight.radius * pen.scale, 0, 2 * Math.PI, true);
  for (const room of hiddenRooms(scene.plan, sight)) {
    const { at, width, height } = pen.measureArea(room);
    context.rect(at.x - width / 2, at.y - height / 2, width, height);
  }
  for (const [x1, y1, x2, y2] of [...map.walls, ...closedDoors(scene)]) {
    const [a, b] = [pen.toPixels({ x: x1, y: y1 }), pen.toPixels({ x: x2, y: y2 })];
    // Shadows that all wind one way add up to one even shade.
    const clockwise = (a.x - eye.x) * (b.y - eye.y) < (a.y - eye.y) * (b.x - eye.x);
    const [first, second] = clockwise ? [a, b] : [b, a];
    context.moveTo(first.x, first.y);
    for (const { x, y } of [second, beyond(second), beyond(first)]) context.lineTo(x, y);
  }
  pen.fill("#05080d88");
}

export function withinWalls(pen: Pen, { map }: FloorPlan, draw: () => void): void {
  pen.context.save();
  pen.box(pen.toPixels({ x: 0, y: 0 }), map.width * pen.scale, map.height * pen.scale);
  pen.context.clip();
  draw();
  pen.context.restore();
}
