import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from "three";
import { stamp } from "../../../map/looks/stamp";
import { ACCENT, PAPER } from "../../../map/palette";
import { Pen } from "../../../map/pen";
import type { Look } from "../../../map/scene";

const HEIGHT_PX = 64;
const TEXT_PX = 38;
const ICON_PX = 54;
const BAR_PX = 110;

export interface Lettering {
  text: string;
  ink: string;
  paper: string;
  border?: string;
  /** Drawn before the text. */
  icon?: Look;
  /** A bar after the text, from 0 to 1. */
  progress?: number | "unknown";
}

export function paint(width: number, height: number, draw: (pen: Pen) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (context) draw(new Pen(context, width, height, 1, false));
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** A line of text that faces the camera. It is anchored at the middle of its lower edge. */
export class Sign extends Sprite {
  private written = "";
  private aspect = 1;

  constructor() {
    super(new SpriteMaterial({ alphaTest: 0.3 }));
    this.center.set(0.5, 0);
  }

  write(lettering: Lettering, height: number): this {
    const wanted = JSON.stringify(lettering);
    if (wanted !== this.written) this.repaint(lettering);
    this.written = wanted;
    this.scale.set(height * this.aspect, height, 1);
    return this;
  }

  private repaint({ text, ink, paper, border, icon, progress }: Lettering): void {
    const [before, after] = [icon ? ICON_PX : 0, progress === undefined ? 0 : BAR_PX];
    let width = HEIGHT_PX;
    paint(1, 1, (pen) => {
      width = Math.max(width, Math.ceil(pen.measure(text, TEXT_PX)) + 36 + before + after);
    });
    this.material.map?.dispose();
    this.material.map = paint(width, HEIGHT_PX, (pen) => {
      const y = HEIGHT_PX / 2;
      pen.box({ x: width / 2, y }, width - 6, HEIGHT_PX - 6, 18).fill(paper);
      if (border) pen.stroke(border, icon ? 3 : 5);
      if (icon) stamp(pen, icon, { x: 10 + ICON_PX / 2, y }, ICON_PX / 2 - 2);
      pen.text(text, { x: (width + before - after) / 2, y }, TEXT_PX, ink);
      if (progress === undefined) return;
      const [left, length] = [width - after - 4, after - 14];
      const bar = (share: number) =>
        pen.path([0, share].map((at) => ({ x: left + at * length, y })));
      bar(1).stroke(`${PAPER}50`, 16);
      if (progress === "unknown") bar(1).stroke(ACCENT, 16, [12, 9]);
      else bar(progress).stroke(ACCENT, 16);
    });
    this.material.needsUpdate = true;
    this.aspect = width / HEIGHT_PX;
  }
}
