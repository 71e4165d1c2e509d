import { BENIGN, DANGER, INK, MUTED, PAPER, robotColour, WARNING } from "./palette";
import type { Pen } from "./pen";
import type { Mark, Point, SceneObject, SceneRobot } from "./scene";

export const MARK_COLOURS: Record<Mark, string> = {
  unknown: "#b7c2d3",
  dangerous: DANGER,
  benign: BENIGN,
  disputed: WARNING,
};
export const MARK_SIGNS: Record<Mark, string> = {
  unknown: "",
  dangerous: "▲",
  benign: "✓",
  disputed: "?",
};
const SPEECH_CHARACTERS = 44;
const BUBBLE_RISES = [38, 63, -45, 88, -70, 113, -95];

export function drawObject(pen: Pen, object: SceneObject, at: Point, radius: number): void {
  const colour = MARK_COLOURS[object.mark ?? "unknown"];
  const corner = (x: number, y: number) => ({ x: at.x + x * radius, y: at.y + y * radius });
  pen.context.globalAlpha = object.collected || object.faded ? 0.55 : 1;
  if (object.mark === "dangerous") {
    pen.path([corner(0, -1.9), corner(1.7, 0.9), corner(-1.7, 0.9)], true);
  } else {
    pen.box(at, 2 * radius, 2 * radius, radius / 4);
  }
  pen.fill(colour).stroke(INK, 1.5);
  if (!pen.compact) {
    pen.text(`${object.id}`, at, radius * (1.55 - 0.2 * `${object.id}`.length), INK);
    if (object.mark === "benign" || object.mark === "disputed") {
      pen.circle(corner(1.1, -1.1), 6).fill(INK).stroke(colour, 1);
      pen.text(MARK_SIGNS[object.mark], corner(1.1, -1.1), 9, colour);
    }
    if (object.weight && !object.collected && !object.carrier) {
      drawWeight(pen, object.weight, { x: at.x, y: at.y + radius + 6 });
    }
  }
  pen.context.globalAlpha = 1;
}

/** One dot for each robot that it takes. */
function drawWeight(pen: Pen, weight: number, at: Point): void {
  if (weight > 6) {
    pen.text(`●×${weight}`, at, 10, PAPER);
    return;
  }
  for (let dot = 0; dot < weight; dot++) {
    pen.circle({ x: at.x + (dot - (weight - 1) / 2) * 6.5, y: at.y }, 2.3).fill(PAPER);
  }
}

export function drawRobot(pen: Pen, robot: SceneRobot, at: Point, radius: number): void {
  const colour = robotColour(robot.name);
  const around = (turn: number, reach: number) => ({
    x: at.x + Math.cos(robot.heading + turn) * radius * reach,
    y: at.y - Math.sin(robot.heading + turn) * radius * reach,
  });
  pen.context.globalAlpha = robot.faded ? 0.5 : 1;
  if (robot.own) pen.circle(at, radius * 1.9).fill(`${colour}38`);
  pen.path([around(0, 1.65), around(0.7, 1), around(-0.7, 1)]).fill(robot.own ? PAPER : colour);
  pen.circle(at, radius).fill(colour);
  pen.stroke(robot.own ? PAPER : INK, robot.own ? 2.5 : 1.5);
  pen.text(robot.name, at, radius * 1.25, INK);
  if (robot.caption && !pen.compact) {
    const below = { x: at.x, y: at.y + radius + 12 };
    pen.box(below, pen.measure(robot.caption, 11) + 8, 14, 7).fill(`${INK}b0`);
    pen.text(robot.caption, below, 11, robot.own ? PAPER : MUTED);
  }
  pen.context.globalAlpha = 1;
}

export function shorten(speech: string): string {
  return speech.length > SPEECH_CHARACTERS ? `${speech.slice(0, SPEECH_CHARACTERS - 1)}…` : speech;
}

type Patch = Point & { width: number };
type Bubble = { patch: Patch; speaker: Point; text: string; colour: string };

/** Each bubble takes the nearest place, above or below, that covers no robot, thing or other bubble. */
export function placeBubbles(
  pen: Pen,
  robots: { robot: SceneRobot; at: Point }[],
  things: Point[],
): Bubble[] {
  const taken: Patch[] = robots.map(({ at }) => ({ ...at, width: 26 }));
  const missesThings = ({ x, y, width }: Patch) =>
    things.every((it) => Math.abs(it.y - y) > 23 || Math.abs(it.x - x) > 13 + width / 2);
  const isFree = ({ x, y, width }: Patch) =>
    y > 12 &&
    y < pen.height - 12 &&
    taken.every((it) => Math.abs(it.y - y) > 23 || Math.abs(it.x - x) > (it.width + width) / 2);
  return robots.flatMap(({ robot: { name, speech }, at }) => {
    if (!speech) return [];
    const text = shorten(speech);
    const width = pen.measure(text, 12, 500) + 16;
    const x = Math.min(Math.max(at.x, width / 2 + 2), pen.width - width / 2 - 2);
    const raised = (by: number) => ({ x, y: at.y - by, width });
    const free = BUBBLE_RISES.map(raised).filter(isFree);
    const patch = free.find(missesThings) ?? free[0] ?? raised(38);
    taken.push(patch);
    return [{ patch, speaker: at, text, colour: robotColour(name) }];
  });
}

export function drawTail(pen: Pen, { patch, speaker, colour }: Bubble): void {
  pen.path([speaker, { x: speaker.x, y: patch.y }]).stroke(colour, 2);
}

export function drawBubble(pen: Pen, { patch, text, colour }: Bubble): void {
  pen.box(patch, patch.width, 22, 8).fill(PAPER).stroke(colour, 2);
  pen.text(text, patch, 12, INK, 500);
}
