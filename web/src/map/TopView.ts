import { drawDoors, drawFloor, drawFog, drawWalls, withinWalls } from "./floor";
import { drawSigns, type Sign } from "./names";
import { PAPER, RING_COLOURS, robotColour } from "./palette";
import { Pen } from "./pen";
import { drawBubble, drawObject, drawRobot, drawTail, placeBubbles } from "./pieces";
import { blockedSpan } from "./places";
import {
  distance,
  isTarget,
  type Point,
  type Ring,
  type Scene,
  type SceneObject,
  type Target,
} from "./scene";
import { drawArm, drawBarrier, drawProgress, drawTags, drawThing } from "./things";

const MARGIN_PX = 6;
const PICK_SLACK_PX = 6;
const ZOOMED_SPAN_M = 12;
const RING_DASHES = { sensing: [], strength: [8, 5], radio: [2, 5] };

export interface Pick {
  point: Point;
  target: Target | null;
}

/** Draws scenes from above, fitted to a canvas, and says what lies under a pointer. */
export class TopView {
  private pen: Pen | null = null;
  private pieces: { target: Target; at: Point; radius: number }[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly compact = false,
    private readonly zoomed = false,
  ) {}

  draw(scene: Scene): void {
    const pen = this.freshPen(scene);
    this.pen = pen;
    this.pieces = [];
    if (!pen) return;
    drawFloor(pen, scene.plan);
    const { plan, sight } = scene;
    if (sight) withinWalls(pen, plan, () => drawFog(pen, scene, sight));
    drawWalls(pen, scene.plan);
    drawDoors(pen, scene);
    const signs = drawSigns(pen, plan);
    withinWalls(pen, scene.plan, () => {
      for (const ring of scene.rings ?? []) drawRing(pen, ring, signs);
    });
    for (const { robot, points, dashed } of scene.trails ?? []) {
      pen.path(points.map((point) => pen.toPixels(point)));
      pen.stroke(`${robotColour(robot)}99`, 2, dashed ? [4, 4] : []);
    }
    if (scene.destination) {
      const at = pen.toPixels(scene.destination);
      pen.circle(at, 7).stroke(PAPER, 1.5).circle(at, 2).fill(PAPER);
    }
    this.drawPieces(pen, scene);
  }

  /** Takes pixels from the canvas's top left corner. */
  pick(pixel: Point): Pick | null {
    if (!this.pen) return null;
    const [nearest] = this.pieces
      .filter(({ at, radius }) => distance(at, pixel) <= radius + PICK_SLACK_PX)
      .sort((a, b) => distance(a.at, pixel) - distance(b.at, pixel));
    return { point: this.pen.toMetres(pixel), target: nearest?.target ?? null };
  }

  private drawPieces(pen: Pen, scene: Scene): void {
    // Pieces are drawn larger than life where their labels would be unreadable.
    const robotRadius = Math.max(scene.plan.robot_radius * pen.scale, pen.compact ? 6 : 10);
    const robots = scene.robots.map((robot) => ({ robot, at: pen.toPixels(robot) }));
    const resting = scene.objects.filter(({ carrier, collected }) => !carrier && !collected);
    const occupied = [...robots.map(({ at }) => at), ...resting.map((it) => pen.toPixels(it))];
    const drawObjects = (carried: boolean) => {
      const placed = scene.objects.flatMap((object) => {
        const carrier = robots.find(({ robot }) => robot.name === object.carrier)?.at;
        if (Boolean(carrier) !== carried) return [];
        const offset = robotRadius * (object.look ? 1.5 : 1.3);
        const at = carrier
          ? { x: carrier.x + offset, y: carrier.y - offset }
          : pen.toPixels(object);
        return { object, at, radius: this.drawPiece(pen, scene, object, at) };
      });
      // Last, so that no thing hides its neighbour's number.
      for (const { object, at, radius } of placed)
        if (object.look) drawTags(pen, object, at, radius);
    };
    const things = resting.filter(({ look }) => look).map((it) => pen.toPixels(it));
    const bubbles = pen.compact ? [] : placeBubbles(pen, robots, things);
    for (const bubble of bubbles) drawTail(pen, bubble);
    for (const { robot, at } of robots) {
      const job = resting.find(({ id }) => id === robot.working);
      if (job) drawArm(pen, robot.name, at, pen.toPixels(job));
    }
    drawObjects(false);
    for (const { robot, at } of robots) {
      // A caption gives way to a piece that it would hide.
      const below = { x: at.x, y: at.y + robotRadius + 12 };
      const crowded = occupied.some((other) => other !== at && distance(other, below) < 24);
      drawRobot(pen, crowded ? { ...robot, caption: "" } : robot, at, robotRadius);
      if (isTarget(scene.selection, robot)) drawSelection(pen, at, robotRadius * 2.1);
      this.pieces.push({ target: { kind: "robot", name: robot.name }, at, radius: robotRadius });
    }
    drawObjects(true);
    for (const bubble of bubbles) drawBubble(pen, bubble);
  }

  /** Draws one object and makes it clickable. Returns its radius. */
  private drawPiece(pen: Pen, scene: Scene, object: SceneObject, at: Point): number {
    const { id, look, progress } = object;
    const side = scene.plan.object_size * pen.scale;
    const legible = Math.min(Math.max(0.6 * pen.scale, 10), 14);
    const span = blockedSpan(scene.plan, object);
    const radius = look
      ? Math.max(side * 0.7, pen.compact ? 5 : legible) * (span ? 1.15 : 1)
      : Math.max(side / 2, pen.compact ? 3 : 9);
    const flanks = look && span ? drawBarrier(pen, object, look, span, radius) : [];
    if (look) drawThing(pen, object, look, at, radius);
    else drawObject(pen, object, at, radius);
    if (progress || scene.robots.some(({ working }) => working === id)) {
      drawProgress(pen, progress, at, radius);
    }
    if (isTarget(scene.selection, object)) drawSelection(pen, at, radius * (look ? 1.65 : 2.1));
    for (const place of object.collected ? [] : [at, ...flanks]) {
      this.pieces.push({ target: { kind: "object", id }, at: place, radius });
    }
    return radius;
  }

  private freshPen({ plan: { map }, robots }: Scene): Pen | null {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = canvas.getContext("2d");
    const followed = this.zoomed ? robots.find(({ own }) => own) : undefined;
    const [across, down] = [width - 2 * MARGIN_PX, height - 2 * MARGIN_PX];
    const whole = Math.min(across / map.width, down / map.height);
    const scale = followed ? Math.max(whole, Math.min(across, down) / ZOOMED_SPAN_M) : whole;
    if (!context || scale <= 0) return null;
    const [columns, rows] = [width * devicePixelRatio, height * devicePixelRatio].map(Math.round);
    if (canvas.width !== columns || canvas.height !== rows) {
      Object.assign(canvas, { width: columns, height: rows });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    return new Pen(context, width, height, scale, this.compact, followed);
  }
}

function drawRing(pen: Pen, ring: Ring, signs: readonly Sign[]): void {
  const at = pen.toPixels(ring);
  const radius = ring.radius * pen.scale;
  const colour = RING_COLOURS[ring.kind];
  pen.context.globalAlpha = ring.opacity ?? 1;
  pen.circle(at, radius);
  if (ring.kind === "sensing") pen.fill(`${colour}14`);
  pen.stroke(`${colour}a0`, 1.5, RING_DASHES[ring.kind]);
  if (ring.label && !pen.compact) {
    const towardsCentre = ring.y > 0 ? 1 : -1;
    const width = pen.measure(ring.label, 10, 500);
    const isClear = ({ x, y }: Point) =>
      signs.every(
        (sign) =>
          Math.abs(sign.x - x) > (sign.width + width) / 2 + 3 ||
          Math.abs(sign.y - y) > sign.height / 2 + 7,
      );
    // It takes the ring's other side, or is left out, rather than print over a name.
    const place = [towardsCentre, -towardsCentre]
      .map((side) => ({ x: at.x, y: at.y + side * (radius - 9) }))
      .find(isClear);
    if (place) pen.text(ring.label, place, 10, colour, 500);
  }
  pen.context.globalAlpha = 1;
}

function drawSelection(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius).stroke(PAPER, 2, [5, 3]);
}
