/** Each shape as SVG paths in a square from -50 to 50, for canvases and for icons alike. */

import { INK, PAPER } from "../palette";
import type { Look, Point } from "../scene";
import { edgeOf, MATERIALS, type Shades, shadesOf } from "./colours";

type Tone = keyof Shades | keyof typeof MATERIALS | "edge";

interface Art {
  /** From back to front. A part has an edge, and a detail lies on the part before it. */
  layers: readonly (readonly [kind: "part" | "detail", tone: Tone, path: string])[];
  /** Where a badge is written on its body. A shape with no room has it on a tag instead. */
  face?: Point;
}

const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0Z`;

const ART: Record<Look["shape"], Art> = {
  box: {
    layers: [
      ["part", "body", "M-39-24h78v62q0 5-5 5h-68q-5 0-5-5Z"],
      ["detail", "dark", "M-37-22h74v7h-74Z"],
      ["part", "light", "M-42-42h84q4 0 4 4v16h-92v-16q0-4 4-4Z"],
      ["detail", "dark", "M-8-40h16v16h-16Z"],
    ],
    face: { x: 0, y: 14 },
  },
  block: {
    layers: [
      ["part", "light", "M-44-26l18-18h70l-18 18Z"],
      ["part", "dark", "M26-26l18-18v70l-18 18Z"],
      ["part", "body", "M-44-26h70v70h-70Z"],
    ],
    face: { x: -9, y: 9 },
  },
  ball: {
    layers: [
      ["part", "body", oval(0, 0, 44)],
      ["detail", "dark", "M36-21A42 42 0 0 1-21 36A48 48 0 0 0 36-21Z"],
      ["detail", "light", "M-34-8A35 35 0 0 1-8-34q5 4 0 8A30 30 0 0 0-26-8q-4 5-8 0Z"],
    ],
    face: { x: 0, y: 1 },
  },
  barrel: {
    layers: [
      ["part", "body", "M-28-37Q-46 0-28 39Q0 52 28 39Q46 0 28-37Z"],
      ["detail", "dark", "M-31-25Q0-14 31-25l2 7Q0-7-33-18ZM-32 24Q0 35 32 24l-2 7Q0 42-30 31Z"],
      ["part", "light", oval(0, -37, 28, 9)],
    ],
    face: { x: 0, y: 9 },
  },
  person: {
    layers: [
      ["part", "body", "M-40 46v-14q0-34 30-36h20q30 2 30 36v14Z"],
      ["detail", "dark", "M-28 24h3v20h-3ZM25 24h3v20h-3Z"],
      ["part", "light", oval(0, -25, 22)],
      ["detail", "dark", "M-20-27A20 20 0 0 1 20-27Q6-29-3-37Q-9-29-20-27Z"],
      ["detail", "edge", oval(-8, -21, 2.8) + oval(8, -21, 2.8)],
    ],
    face: { x: 0, y: 24 },
  },
  animal: {
    layers: [
      ["part", "dark", "M28 0Q42-6 39-26q6-6 9 1Q52 4 32 12Z"],
      ["part", "body", "M-26-6H22q15 0 15 16v32h-13v-16h-34v16h-14Z"],
      ["part", "dark", "M-44-22l1-22l17 11ZM-4-22l-1-22l-17 11Z"],
      ["part", "body", oval(-24, -16, 23, 20)],
      ["detail", "light", oval(-24, -7, 10, 7)],
      ["detail", "ink", oval(-33, -19, 3) + oval(-15, -19, 3)],
      ["detail", "edge", oval(-24, -9, 3.5, 2.5)],
    ],
  },
  rock: {
    layers: [
      ["part", "body", "M-47 20l9-38l24-22l32 4l22 24l7 34l-13 18h-66Z"],
      ["detail", "light", "M-35-17l22-20l30 4l-9 17l-26 6Z"],
      ["detail", "dark", "M19-32l19 21l6 32l-11 17h-21l12-28Z"],
    ],
    face: { x: -8, y: 13 },
  },
  stones: {
    layers: [
      ["part", "body", "M-22-8l3-20l17-9l19 7l6 21l-20 14Z"],
      ["detail", "light", "M-16-26l14-8l14 6l-14 7Z"],
      ["part", "dark", "M2 18l9-19l22-2l14 17l-4 22l-30 4Z"],
      ["detail", "body", "M13 2l19-2l9 11l-20 2Z"],
      ["part", "body", "M-47 20l8-20l23-4l17 17l-2 23l-34 5Z"],
      ["detail", "light", "M-37 3l20-4l10 10l-22 5Z"],
    ],
  },
  tree: {
    layers: [
      ["part", "wood", "M-8 10h16v26l7 11h-30l7-11Z"],
      ["part", "body", "M-24 22A22 22 0 0 1-30-20A31 31 0 0 1 30-20A22 22 0 0 1 24 22Z"],
      ["detail", "dark", "M-38 12Q0 18 41 3Q38 19 24 20H-24Q-33 19-38 12Z"],
      ["detail", "light", "M-22-23A24 24 0 0 1-2-38q4 4 0 7A20 20 0 0 0-15-21q-5 2-7-2Z"],
    ],
    face: { x: 0, y: -8 },
  },
  flame: {
    layers: [
      [
        "part",
        "body",
        "M0-48Q22-30 20-10Q28-14 29-26Q42-6 38 16Q32 46 0 46Q-34 46-38 16Q-40-2-28-18Q-26-6-19-4Q-22-28 0-48Z",
      ],
      ["detail", "light", "M0-12Q22 10 21 25Q19 43 0 43Q-19 43-21 25Q-20 10 0-12Z"],
      ["detail", "glow", "M0 12Q11 24 10 32Q9 42 0 42Q-9 42-10 32Q-10 24 0 12Z"],
    ],
  },
  drop: {
    layers: [
      ["part", "body", "M0-48Q34-8 34 13A34 34 0 0 1-34 13Q-34-8 0-48Z"],
      ["detail", "dark", "M31 6A32 32 0 0 1-12 43Q28 38 31 6Z"],
      ["detail", "light", "M-4-30Q-20-10-24 4q-4 2-4-3Q-22-14-4-30Z"],
    ],
    face: { x: 0, y: 12 },
  },
  cross: {
    layers: [
      ["part", "body", "M-19-45h38v26h26v38h-26v26h-38v-26h-26v-38h26Z"],
      ["detail", "light", "M-17-43h34v6h-34ZM-43-17h24v6h-24ZM19-17h24v6h-24Z"],
      ["detail", "dark", "M-17 37h34v6h-34ZM-43 11h24v6h-24ZM19 11h24v6h-24Z"],
    ],
    face: { x: 0, y: 0 },
  },
  star: {
    layers: [
      ["part", "body", "M0-46L16-17L48-11L26 13L30 45L0 31L-30 45L-26 13L-48-11L-16-17Z"],
      ["detail", "light", "M0-41V-22L-14-15L-42-9L-15-16Z"],
      ["detail", "dark", "M27 41L0 29L-27 41L0 23Z"],
    ],
    face: { x: 0, y: 2 },
  },
  flag: {
    layers: [
      ["part", "body", "M-30-40Q-10-48 8-40T46-40V12Q26 20 8 12T-30 12Z"],
      ["detail", "dark", "M-28 4Q-10-2 8 5T44 5V11Q26 17 8 10T-28 9Z"],
      ["part", "wood", "M-38-47h9v85h9v9h-27v-9h9Z"],
    ],
    face: { x: 8, y: -16 },
  },
};

/** Apart from a pale body and from the dark floor alike. */
const TAG = "#3d4f70";

export const SHAPES = Object.keys(ART) as Look["shape"][];
export const EDGE_WIDTH = 4.5;

/** A look, ready to paint in order. The letters come last, centred on a point of their baseline. */
export interface Picture {
  paths: { path: string; fill: string; edge?: string }[];
  letters?: Point & { text: string; size: number; colour: string };
}

export function pictureOf({ shape, colour, badge }: Look): Picture {
  // A recording may come from a later version, which has more shapes.
  const { layers, face } = ART[shape] ?? ART.box;
  const tones = { ...shadesOf(colour), ...MATERIALS, edge: edgeOf(colour) };
  const paths: Picture["paths"] = layers.map(([kind, tone, path]) => ({
    path,
    fill: tones[tone],
    edge: kind === "part" ? tones.edge : undefined,
  }));
  if (!badge) return { paths };
  const at = face ?? { x: 22, y: 22 };
  if (!face) paths.push({ path: oval(at.x, at.y, 27), fill: TAG, edge: INK });
  // The widest letters would run into the edge.
  const size = [...badge].length > 1 ? 30 : /[MW]/.test(badge) ? 41 : 44;
  const baseline = { x: at.x, y: at.y + size * 0.36 };
  return { paths, letters: { ...baseline, text: badge, size, colour: face ? tones.ink : PAPER } };
}
