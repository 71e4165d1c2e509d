import { drawFloor, drawFog, drawWalls, withinWalls } from "./floor";
import { PAPER, RING_COLOURS, robotColour } from "./palette";
import { Pen } from "./pen";
import { drawBubble, drawObject, drawRobot, drawTail, placeBubbles } from "./pieces";
import { distance, isTarget, type Point, type Ring, type Scene, type Target } from "./scene";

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
    if (sight) withinWalls(pen, plan, () => drawFog(pen, plan, sight));
    drawWalls(pen, scene.plan);
    withinWalls(pen, scene.plan, () => {
      for (const ring of scene.rings ?? []) drawRing(pen, ring);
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
    const objectRadius = Math.max((scene.plan.object_size * pen.scale) / 2, pen.compact ? 3 : 9);
    const robots = scene.robots.map((robot) => ({ robot, at: pen.toPixels(robot) }));
    const resting = scene.objects.filter(({ carrier, collected }) => !carrier && !collected);
    const occupied = [...robots.map(({ at }) => at), ...resting.map((it) => pen.toPixels(it))];
    const drawObjects = (carried: boolean) => {
      for (const object of scene.objects) {
        const carrier = robots.find(({ robot }) => robot.name === object.carrier)?.at;
        if (Boolean(carrier) !== carried) continue;
        const at = carrier
          ? { x: carrier.x + robotRadius * 1.3, y: carrier.y - robotRadius * 1.3 }
          : pen.toPixels(object);
        drawObject(pen, object, at, objectRadius);
        if (isTarget(scene.selection, object)) drawSelection(pen, at, objectRadius);
        if (object.collected) continue;
        this.pieces.push({ target: { kind: "object", id: object.id }, at, radius: objectRadius });
      }
    };
    const bubbles = pen.compact ? [] : placeBubbles(pen, robots);
    for (const bubble of bubbles) drawTail(pen, bubble);
    drawObjects(false);
    for (const { robot, at } of robots) {
      // A caption gives way to a piece that it would hide.
      const below = { x: at.x, y: at.y + robotRadius + 12 };
      const crowded = occupied.some((other) => other !== at && distance(other, below) < 24);
      drawRobot(pen, crowded ? { ...robot, caption: "" } : robot, at, robotRadius);
      if (isTarget(scene.selection, robot)) drawSelection(pen, at, robotRadius);
      this.pieces.push({ target: { kind: "robot", name: robot.name }, at, radius: robotRadius });
    }
    drawObjects(true);
    for (const bubble of bubbles) drawBubble(pen, bubble);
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

function drawRing(pen: Pen, ring: Ring): void {
  const at = pen.toPixels(ring);
  const radius = ring.radius * pen.scale;
  const colour = RING_COLOURS[ring.kind];
  pen.context.globalAlpha = ring.opacity ?? 1;
  pen.circle(at, radius);
  if (ring.kind === "sensing") pen.fill(`${colour}14`);
  pen.stroke(`${colour}a0`, 1.5, RING_DASHES[ring.kind]);
  if (ring.label && !pen.compact) {
    const towardsCentre = ring.y > 0 ? 1 : -1;
    pen.text(ring.label, { x: at.x, y: at.y + towardsCentre * (radius - 9) }, 10, colour, 500);
  }
  pen.context.globalAlpha = 1;
}

function drawSelection(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius * 2.1).stroke(PAPER, 2, [5, 3]);
}
