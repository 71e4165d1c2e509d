import { PAPER, roomColour } from "./palette";
import type { Pen } from "./pen";
import { distance, type FloorPlan, type Point, type Scene } from "./scene";

const WALL = "#8fa3c0";
const WALL_THICKNESS_M = 0.2;

export function drawFloor(pen: Pen, { map, goal_radius }: FloorPlan): void {
  const centre = pen.toPixels({ x: 0, y: 0 });
  pen.box(centre, map.width * pen.scale, map.height * pen.scale).fill("#182334");
  map.rooms.forEach(({ x: [west, east], y: [south, north] }, index) => {
    const at = pen.toPixels({ x: (west + east) / 2, y: (south + north) / 2 });
    const [width, height] = [(east - west) * pen.scale, (north - south) * pen.scale];
    pen.box(at, width, height).fill(roomColour(index + 1, 32, 21));
    const name = pen.compact ? `${index + 1}` : `ROOM ${index + 1}`;
    const size = Math.min(width / (pen.compact ? 2 : 7.5), height / 2);
    pen.text(name, at, size, roomColour(index + 1, 30, 38));
  });
  if (!pen.compact) drawGrid(pen, map.width / 2, map.height / 2);
  const radius = goal_radius * pen.scale;
  pen.circle(centre, radius).fill("#ffffff14").stroke(`${PAPER}99`, 2);
  if (!pen.compact) pen.text("GOAL", centre, Math.min(radius / 3.5, 28), "#ffffff40");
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

/** Dims what lies beyond the radius, and each wall's shadow. */
export function drawFog(pen: Pen, { map }: FloorPlan, sight: NonNullable<Scene["sight"]>): void {
  const { context } = pen;
  const eye = pen.toPixels(sight);
  const far = 100 * (pen.width + pen.height);
  const beyond = (end: Point): Point => {
    const stretch = far / Math.max(1, distance(eye, end));
    return { x: eye.x + (end.x - eye.x) * stretch, y: eye.y + (end.y - eye.y) * stretch };
  };
  context.beginPath();
  context.rect(0, 0, pen.width, pen.height);
  context.arc(eye.x, eye.y, sight.radius * pen.scale, 0, 2 * Math.PI, true);
  for (const [x1, y1, x2, y2] of map.walls) {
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
