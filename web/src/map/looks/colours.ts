import { INK, PAPER } from "../palette";
import type { Look } from "../scene";

/** The shades of one declared colour. `ink` is for lines and letters on its `body`. */
export interface Shades {
  body: string;
  light: string;
  dark: string;
  ink: string;
}

const SHADES: Record<Look["colour"], Shades> = {
  red: { body: "#d9363e", light: "#f4827f", dark: "#9e2029", ink: "#ffffff" },
  orange: { body: "#f78f2e", light: "#ffbf7d", dark: "#c4630f", ink: INK },
  yellow: { body: "#fbdd45", light: "#fff3a8", dark: "#cfa916", ink: INK },
  green: { body: "#47b85f", light: "#94e29b", dark: "#27823f", ink: INK },
  blue: { body: "#2f6fe4", light: "#80adfb", dark: "#1e49a3", ink: "#ffffff" },
  purple: { body: "#8a49d6", light: "#bd92f2", dark: "#5f2c9e", ink: "#ffffff" },
  pink: { body: "#f99bc9", light: "#ffd0e6", dark: "#d2649c", ink: INK },
  brown: { body: "#96633a", light: "#c6976b", dark: "#684123", ink: "#ffffff" },
  grey: { body: "#9aa3b0", light: "#cbd2dc", dark: "#69727f", ink: INK },
  white: { body: PAPER, light: "#ffffff", dark: "#bcc6d5", ink: INK },
  black: { body: "#2a2d35", light: "#565b68", dark: "#15171c", ink: "#ffffff" },
};

export const COLOURS = Object.keys(SHADES) as Look["colour"][];

/** A recording may come from a later version, which has more colours. */
export function shadesOf(colour: Look["colour"]): Shades {
  return SHADES[colour] ?? SHADES.grey;
}

/** Parts that keep their colour whatever the kind's is. */
export const MATERIALS = { wood: "#a9794c", glow: "#fff3c4" };

/** A black thing has a pale edge, or it would be lost on the dark floor. */
export function edgeOf(colour: Look["colour"]): string {
  return colour === "black" ? "#c3cbd8" : INK;
}
