/** Each shape as a few solids, about a unit wide. It stands on the origin and faces along x. */

import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { edgeOf, MATERIALS, type Shades, shadesOf } from "../../../map/looks/colours";
import type { Look } from "../../../map/scene";

type Tone = keyof Shades | keyof typeof MATERIALS | "edge";
type Part = [tone: Tone, solid: BufferGeometry, x: number, y: number, z: number];

const UPRIGHT = Math.PI / 2;
const box = (x: number, y: number, z: number) => new BoxGeometry(x, y, z);
const ball = (radius: number) => new SphereGeometry(radius, 14, 10).rotateX(UPRIGHT);
const dot = (radius: number) => new SphereGeometry(radius, 6, 4);
const lump = (radius: number) => new DodecahedronGeometry(radius);
const leaves = (radius: number) => new IcosahedronGeometry(radius, 1);
const spike = (radius: number, height: number) =>
  new ConeGeometry(radius, height, 6).rotateX(UPRIGHT);
const drum = (radius: number, height: number) =>
  new CylinderGeometry(radius, radius, height, 14).rotateX(UPRIGHT);
const pairs = (numbers: number[]) =>
  numbers.flatMap((x, index) => (index % 2 ? [] : new Vector2(x, numbers[index + 1])));
/** Turned about the upright axis, from pairs of a radius and a height. */
const turned = (...outline: number[]) => new LatheGeometry(pairs(outline), 14).rotateX(UPRIGHT);
const tear = (width: number, height: number) =>
  turned(0, 0, 0.3, 0.04, 0.48, 0.18, 0.5, 0.34, 0.38, 0.55, 0.16, 0.8, 0, 1).scale(
    width,
    width,
    height,
  );
const bothSides = (make: (side: number) => Part[]) => [-1, 1].flatMap(make);

const ray = (fifth: number) =>
  new ConeGeometry(0.24, 0.6, 4)
    .translate(0, 0.3, 0)
    .scale(0.6, 1, 1)
    .rotateX(UPRIGHT + (fifth * 2 * Math.PI) / 5);

const MODELS: Record<Look["shape"], () => Part[]> = {
  box: () => [
    ["body", box(0.86, 0.86, 0.66), 0, 0, 0.33],
    ["light", box(0.96, 0.96, 0.18), 0, 0, 0.73],
    ["dark", box(0.98, 0.16, 0.2), 0, 0, 0.73],
  ],
  block: () => [
    ["body", box(0.9, 0.9, 0.9), 0, 0, 0.45],
    ["light", box(0.92, 0.62, 0.62), 0, 0, 0.45],
    ["light", box(0.62, 0.92, 0.62), 0, 0, 0.45],
    ["body", box(0.94, 0.52, 0.52), 0, 0, 0.45],
    ["body", box(0.52, 0.94, 0.52), 0, 0, 0.45],
  ],
  ball: () => [
    ["body", ball(0.48), 0, 0, 0.48],
    ["light", drum(0.487, 0.12).rotateX(0.5), 0, 0, 0.48],
  ],
  barrel: () => [
    ["body", turned(0, 0, 0.34, 0, 0.43, 0.3, 0.45, 0.55, 0.43, 0.8, 0.34, 1.1), 0, 0, 0],
    ["dark", drum(0.44, 0.07), 0, 0, 0.25],
    ["dark", drum(0.44, 0.07), 0, 0, 0.85],
    ["light", drum(0.35, 0.03), 0, 0, 1.1],
  ],
  // Seated, with the legs stretched out.
  person: () => [
    ["body", turned(0, 0, 0.26, 0, 0.28, 0.45, 0.22, 0.62, 0, 0.68).scale(0.75, 1, 1), -0.15, 0, 0],
    ["light", ball(0.2), -0.13, 0, 0.84],
    ["dark", ball(0.2), -0.17, 0, 0.88],
    ...bothSides((side) => [
      ["edge", dot(0.028), 0.055, side * 0.07, 0.85],
      ["body", drum(0.075, 0.44).rotateX(side * 0.25), -0.1, side * 0.33, 0.36],
      ["light", dot(0.09), -0.1, side * 0.39, 0.11],
      ["dark", drum(0.1, 0.5).rotateY(UPRIGHT), 0.18, side * 0.14, 0.1],
      ["light", box(0.09, 0.16, 0.26), 0.46, side * 0.14, 0.13],
    ]),
  ],
  animal: () => [
    ["body", ball(0.24).scale(1, 1.7, 1), 0, 0.06, 0.44],
    ["body", ball(0.23), 0.08, -0.3, 0.72],
    ["light", ball(0.1), 0.27, -0.3, 0.66],
    ["edge", dot(0.035), 0.365, -0.3, 0.69],
    ["dark", drum(0.04, 0.4).rotateX(-0.4), 0, 0.49, 0.68],
    ...bothSides((side) => [
      ["dark", spike(0.09, 0.2), 0.06, side * 0.13 - 0.3, 0.97],
      ["ink", dot(0.03), 0.28, side * 0.09 - 0.3, 0.79],
      ["dark", drum(0.06, 0.34), side * 0.12, -0.18, 0.17],
      ["dark", drum(0.06, 0.34), side * 0.12, 0.3, 0.17],
    ]),
  ],
  rock: () => [
    ["body", lump(0.56).rotateY(0.4).scale(0.9, 1, 1.05), 0, 0, 0.46],
    ["dark", lump(0.24), 0.2, 0.32, 0.16],
  ],
  stones: () => [
    ["body", lump(0.27), 0.14, -0.25, 0.21],
    ["dark", lump(0.26).rotateZ(1), 0.12, 0.26, 0.2],
    ["light", lump(0.26).rotateX(1), -0.24, 0, 0.2],
    ["light", lump(0.22).rotateY(2), 0.04, -0.13, 0.55],
    ["body", lump(0.2).rotateY(1), 0, 0.22, 0.54],
    ["dark", lump(0.16), 0, 0.04, 0.8],
  ],
  tree: () => [
    ["wood", turned(0.19, 0, 0.11, 0.14, 0.09, 0.7), 0, 0, 0],
    ["body", leaves(0.38), 0, 0, 0.98],
    ["dark", leaves(0.29), 0.04, -0.26, 0.68],
    ["body", leaves(0.29), -0.04, 0.26, 0.7],
    ["light", leaves(0.2), 0.22, 0.06, 0.8],
  ],
  flame: () => [
    ["body", tear(0.72, 1.3), -0.06, 0, 0],
    ["dark", tear(0.42, 0.8).rotateX(0.3), -0.06, -0.2, 0.04],
    ["dark", tear(0.42, 0.95).rotateX(-0.25), -0.06, 0.2, 0.04],
    ["light", tear(0.5, 0.8), 0.16, 0, 0],
    ["glow", tear(0.3, 0.45), 0.32, 0, 0],
  ],
  drop: () => [
    ["body", tear(0.82, 1.15), 0, 0, 0],
    ["light", dot(0.07).scale(1, 1, 1.8), 0.33, -0.15, 0.42],
  ],
  cross: () => [
    ["body", box(0.3, 0.36, 1), 0, 0, 0.5],
    ["body", box(0.3, 1, 0.36), 0, 0, 0.5],
  ],
  star: () => [
    ...[0, 1, 2, 3, 4].map((fifth): Part => ["body", ray(fifth), 0, 0, 0.55]),
    ["dark", drum(0.3, 0.1), 0, 0, 0.05],
  ],
  flag: () => [
    ["dark", drum(0.22, 0.08), 0, -0.3, 0.04],
    ["wood", drum(0.035, 1.3), 0, -0.3, 0.65],
    ["body", box(0.03, 0.4, 0.5).rotateZ(0.25), -0.05, -0.08, 1.02],
    ["body", box(0.03, 0.4, 0.5).rotateZ(-0.25), -0.05, 0.3, 1.02],
  ],
};

/** These look right only from the front, and so turn to whoever looks. */
export const FACING: readonly Look["shape"][] = [
  "person",
  "animal",
  "flame",
  "drop",
  "cross",
  "star",
  "flag",
];

const made = new Map<string, BufferGeometry>();

/** One geometry with its colours in its corners, so that a thing is a single draw. It is shared. */
export function modelOf({ shape, colour }: Look): BufferGeometry {
  const key = `${shape} ${colour}`;
  const model = made.get(key) ?? build(shape, colour);
  made.set(key, model);
  return model;
}

function build(shape: Look["shape"], colour: Look["colour"]): BufferGeometry {
  const tones = { ...shadesOf(colour), ...MATERIALS, edge: edgeOf(colour) };
  const solids = MODELS[shape]().map(([tone, solid, x, y, z]) => {
    const part = (solid.index ? solid.toNonIndexed() : solid).translate(x, y, z);
    const { count } = part.getAttribute("position");
    const colours = Array(count).fill(new Color(tones[tone]).toArray()).flat();
    return part.setAttribute("color", new BufferAttribute(new Float32Array(colours), 3));
  });
  const model = mergeGeometries(solids);
  model.computeBoundingBox();
  return model;
}
