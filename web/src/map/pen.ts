import { FONT } from "./palette";
import { type Area, centreOf, type Point } from "./scene";

/** A canvas, and where the map lies on it. Sizes are in CSS pixels. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly width: number,
    readonly height: number,
    /** Pixels a metre. */
    readonly scale: number,
    /** A minimap leaves out the small print. */
    readonly compact: boolean,
    /** The place in the middle of the canvas. */
    private readonly centre: Point = { x: 0, y: 0 },
  ) {}

  toPixels({ x, y }: Point): Point {
    const { width, height, scale, centre } = this;
    return { x: width / 2 + (x - centre.x) * scale, y: height / 2 - (y - centre.y) * scale };
  }

  toMetres({ x, y }: Point): Point {
    const { width, height, scale, centre } = this;
    return { x: centre.x + (x - width / 2) / scale, y: centre.y + (height / 2 - y) / scale };
  }

  circle(at: Point, radius: number): this {
    this.context.beginPath();
    this.context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    return this;
  }

  box(at: Point, width: number, height: number, corner = 0): this {
    this.context.beginPath();
    this.context.roundRect(at.x - width / 2, at.y - height / 2, width, height, corner);
    return this;
  }

  measureArea(area: Area): { at: Point; width: number; height: number } {
    const { scale } = this;
    const [width, height] = [area.x[1] - area.x[0], area.y[1] - area.y[0]];
    return { at: this.toPixels(centreOf(area)), width: width * scale, height: height * scale };
  }

  area(area: Area, corner = 0): this {
    const { at, width, height } = this.measureArea(area);
    return this.box(at, width, height, corner);
  }

  path(points: readonly Point[], closed = false): this {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    if (closed) this.context.closePath();
    return this;
  }

  fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  stroke(colour: string, width: number, dashes: number[] = []): this {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    this.context.setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  measure(text: string, size: number, weight = 700): number {
    this.context.font = `${weight} ${size}px ${FONT}`;
    return this.context.measureText(text).width;
  }

  /** The size, up to `most`, at which a text fits into a width. */
  fit(text: string, most: number, width: number): number {
    return Math.min(most, (most * width) / this.measure(text, most));
  }

  text(text: string, at: Point, size: number, colour: string, weight = 700): void {
    this.context.font = `${weight} ${size}px ${FONT}`;
    Object.assign(this.context, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    this.context.fillText(text, at.x, at.y + size * 0.06);
  }
}
