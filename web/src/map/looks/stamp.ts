import { FONT } from "../palette";
import type { Pen } from "../pen";
import type { Look, Point } from "../scene";
import { EDGE_WIDTH, pictureOf } from "./art";

const SIDE = 104;
const MOST_KEPT = 400;
const stamps = new Map<string, HTMLCanvasElement>();

/** Draws a look. It is painted once for each size, which is quick, and lets it fade as a whole. */
export function stamp({ context }: Pen, look: Look, at: Point, radius: number): void {
  const pixels = Math.max(1, Math.ceil(2 * radius * Math.max(2, devicePixelRatio)));
  const key = `${look.shape} ${look.colour} ${pixels} ${look.badge}`;
  if (stamps.size > MOST_KEPT) stamps.clear();
  const picture = stamps.get(key) ?? painted(look, pixels);
  stamps.set(key, picture);
  context.drawImage(picture, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
}

function painted(look: Look, pixels: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.setTransform(pixels / SIDE, 0, 0, pixels / SIDE, pixels / 2, pixels / 2);
  Object.assign(context, { lineWidth: EDGE_WIDTH, lineJoin: "round", textAlign: "center" });
  const { paths, letters } = pictureOf(look);
  for (const { path, fill, edge } of paths) {
    const outline = new Path2D(path);
    Object.assign(context, { fillStyle: fill, strokeStyle: edge ?? fill });
    context.fill(outline);
    if (edge) context.stroke(outline);
  }
  if (letters) {
    Object.assign(context, { font: `800 ${letters.size}px ${FONT}`, fillStyle: letters.colour });
    context.fillText(letters.text, letters.x, letters.y);
  }
  return canvas;
}
