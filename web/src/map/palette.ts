/** Colours for canvases, which cannot read tokens.css. Red and green are kept for verdicts. */
export const INK = "#08111c";
export const PAPER = "#f1f5fb";
export const MUTED = "#a9b8ce";
export const ACCENT = "#5cc8ff";
export const DANGER = "#ff8f85";
export const BENIGN = "#6fdfa8";
export const WARNING = "#ffd15c";
export const DOOR = "#d9a566";
export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export const RING_COLOURS = { sensing: ACCENT, strength: WARNING, radio: "#c9a2ff" };

const ROBOT_COLOURS = ["#5cc8ff", "#ffd15c", "#c9a2ff", "#ffa3d7", "#c6e86b", "#ffb070", "#7fe9e2"];
const ROOM_HUES = [215, 32, 275, 175, 335, 85];

export function robotColour(name: string): string {
  return ROBOT_COLOURS[(name.charCodeAt(0) - 65) % ROBOT_COLOURS.length] ?? PAPER;
}

/** Rooms are numbered from 1. */
export function roomColour(room: number, saturation: number, lightness: number): string {
  return `hsl(${ROOM_HUES[(room - 1) % ROOM_HUES.length]}, ${saturation}%, ${lightness}%)`;
}
