/** Things of a declared kind, from above. */

import { t } from "../generated/words/map";
import { shadesOf } from "./looks/colours";
import { stamp } from "./looks/stamp";
import { ACCENT, DANGER, INK, PAPER, robotColour, WARNING } from "./palette";
import type { Pen } from "./pen";
import { along, lengthOf, sharesToFill } from "./places";
import type { Look, Point, SceneObject, Segment } from "./scene";

const URGENT_S = 15;
const FADED = 0.62;

export function timeLeft(seconds: number): { text: string; colour: string } {
  const text = t("seconds_left", { seconds: Math.max(0, Math.ceil(seconds)) });
  return { text, colour: seconds <= URGENT_S ? DANGER : WARNING };
}

export function drawThing(pen: Pen, thing: SceneObject, look: Look, at: Point, radius: number) {
  pen.context.globalAlpha = thing.collected || thing.faded ? FADED : 1;
  stamp(
    pen,
    pen.compact ? { ...look, badge: "" } : look,
    at,
    thing.collected ? radius * 0.7 : radius,
  );
  pen.context.globalAlpha = 1;
}

/** What stands on either side of an obstacle to fill its doorway. Returns where that is. */
export function drawBarrier(
  pen: Pen,
  thing: SceneObject,
  look: Look,
  span: Segment,
  radius: number,
) {
  const { dark, light } = shadesOf(look.colour);
  const ends = [0.03, 0.97].map((share) => pen.toPixels(along(span, share)));
  const shares = sharesToFill(lengthOf(span) * pen.scale, radius * 1.3).slice(0, -1);
  const places = shares.map((share) => pen.toPixels(along(span, share)));
  pen.context.globalAlpha = thing.faded ? FADED : 1;
  pen
    .path(ends)
    .stroke(light, radius * 0.5 + 2)
    .stroke(dark, radius * 0.5);
  for (const at of pen.compact ? [] : places) stamp(pen, { ...look, badge: "" }, at, radius * 0.75);
  pen.context.globalAlpha = 1;
  return places;
}

/** Its number below it, and the time that it has left above. */
export function drawTags(pen: Pen, thing: SceneObject, at: Point, radius: number): void {
  if (pen.compact || thing.collected) return;
  const tag = (text: string, place: Point, colour: string) => {
    pen.box(place, pen.measure(text, 10) + 7, 13, 6.5).fill(`${INK}d8`);
    pen.text(text, place, 10, colour);
  };
  // Below a load is its carrier.
  const offset = thing.carrier ? { x: radius + 5, y: 3 } : { x: 0, y: radius + 5 };
  tag(`${thing.id}`, { x: at.x + offset.x, y: at.y + offset.y }, PAPER);
  if (thing.secondsLeft == null) return;
  const { text, colour } = timeLeft(thing.secondsLeft);
  tag(text, { x: at.x, y: at.y - radius - 7 }, colour);
}

/** A ring that fills clockwise. It is dashed where the viewer does not know how far the job is. */
export function drawProgress(
  pen: Pen,
  share: number | null | undefined,
  at: Point,
  radius: number,
) {
  const [ring, width] = [radius * 1.3, pen.compact ? 2 : 4];
  pen.circle(at, ring).stroke(`${INK}c0`, width + 3);
  if (share == null) {
    pen.stroke(ACCENT, width, [6, 6]);
    return;
  }
  pen.stroke(`${PAPER}38`, width);
  pen.context.beginPath();
  pen.context.arc(at.x, at.y, ring, -Math.PI / 2, (2 * Math.min(share, 1) - 0.5) * Math.PI);
  pen.stroke(ACCENT, width);
}

export function drawArm(pen: Pen, robot: string, from: Point, to: Point): void {
  pen.path([from, to]).stroke(INK, 6).stroke(robotColour(robot), 3);
}
