/** Draws every look on one canvas, for `docs/images/looks.png`. `draw_looks.py` runs it. */

import { Mesh, MeshLambertMaterial, OrthographicCamera, Scene, WebGLRenderer } from "three";
import { SHAPES } from "../src/map/looks/art";
import { COLOURS } from "../src/map/looks/colours";
import { stamp } from "../src/map/looks/stamp";
import { MUTED, PAPER } from "../src/map/palette";
import { Pen } from "../src/map/pen";
import type { Look } from "../src/map/scene";
import { buildLights } from "../src/play/views/firstPerson/building";
import { modelOf } from "../src/play/views/firstPerson/models";

const [LEFT, TOP, COLUMN, ROW] = [130, 62, 68, 54];
const SAMPLES: Look["colour"][] = [
  ...(["brown", "blue", "orange", "purple", "red", "white", "grey"] as const),
  ...(["brown", "green", "orange", "blue", "red", "yellow", "pink"] as const),
];

const [width, height] = [LEFT + SHAPES.length * COLUMN - 20, TOP + (COLOURS.length + 3) * ROW + 10];
const canvas = Object.assign(document.createElement("canvas"), { width, height });
const context = document.body.appendChild(canvas).getContext("2d") as CanvasRenderingContext2D;
const pen = new Pen(context, width, height, 1, false);
const cell = (column: number, row: number) => ({ x: LEFT + column * COLUMN, y: TOP + row * ROW });

const renderer = new WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(160, 160);
const camera = new OrthographicCamera(-0.8, 0.8, 0.8, -0.8);
camera.up.set(0, 0, 1);
camera.position.set(4, 1.4, 1.9);
camera.lookAt(0, 0, 0.6);

function solid(look: Look): HTMLCanvasElement {
  const model = new Mesh(modelOf(look), new MeshLambertMaterial({ vertexColors: true }));
  renderer.render(new Scene().add(model, ...buildLights()), camera);
  return renderer.domElement;
}

pen.box({ x: width / 2, y: height / 2 }, width, height).fill("#182334");
const rows = [...COLOURS, "with a badge", "no colour", "first person"];
for (const [row, name] of rows.entries())
  pen.text(name, { x: 50, y: cell(0, row).y }, 13, MUTED, 500);
SHAPES.forEach((shape, column) => {
  pen.text(shape, { x: cell(column, 0).x, y: 20 }, 14, PAPER);
  for (const [row, colour] of COLOURS.entries()) {
    stamp(pen, { shape, colour, badge: "" }, cell(column, row), 22);
  }
  const badge = ["A", "B", "Ab", "?"][column % 4] ?? "";
  const look = { shape, colour: SAMPLES[column] ?? "grey", badge };
  stamp(pen, look, cell(column, COLOURS.length), 22);
  context.filter = "grayscale(1)";
  stamp(pen, look, cell(column, COLOURS.length + 1), 22);
  context.filter = "none";
  const { x, y } = cell(column, COLOURS.length + 2);
  context.drawImage(solid(look), x - 38, y - 30, 76, 76);
});
