/** What a view draws, as plain data. Metres and radians; x east, y north. */

import type { Kind } from "../generated";

export interface Point {
  x: number;
  y: number;
}

export type Segment = readonly [number, number, number, number];

export interface Area {
  x: readonly [number, number];
  y: readonly [number, number];
}

export interface PlanRoom extends Area {
  name?: string | null;
  /** How many robots may be inside at once. */
  admits?: number | null;
  /** What is inside can be seen only from inside. */
  private?: boolean;
}

export interface PlanDoor {
  name: string;
  span: Segment;
  /** Whether it is open at the start. */
  open: boolean;
}

/** The fields of a scenario that fix the floor plan: pass the scenario itself. */
export interface FloorPlan {
  map: {
    width: number;
    height: number;
    walls: readonly Segment[];
    rooms: readonly PlanRoom[];
    zones?: readonly (Area & { name: string })[];
    doors?: readonly PlanDoor[];
  };
  /** The zone that is the goal. Without one, it is the disc about the origin. */
  goal?: string | null;
  goal_radius: number;
  robot_radius: number;
  object_size: number;
}

/** How a kind is drawn: pass the scenario's kind itself. */
export type Look = Pick<Kind, "shape" | "colour" | "badge">;

export interface SceneRobot extends Point {
  name: string;
  heading: number;
  /** Marks the viewer's own robot. */
  own?: boolean;
  /** A word or two under the robot, such as its profile's name or its role. */
  caption?: string;
  /** The thing that it is doing a job on. */
  working?: number | null;
  speech?: string;
  faded?: boolean;
}

export const CAPTION_CHARACTERS = 16;

/** Each mark has its own shape as well as its own colour. */
export type Mark = "unknown" | "dangerous" | "benign" | "disputed";

export interface SceneObject extends Point {
  id: number;
  /** Its kind's, as far as the viewer can tell. Without one, it is a box that shows its `mark`. */
  look?: Look;
  mark?: Mark;
  weight?: number;
  /** The name of the door that it blocks. */
  door?: string | null;
  /** How much of a job on it is done, from 0 to 1. */
  progress?: number | null;
  /** Until its deadline. Round it, so that a still scene stays the same between seconds. */
  secondsLeft?: number | null;
  /** Drawn on this robot, where that is in the scene. */
  carrier?: string;
  collected?: boolean;
  /** Remembered rather than seen. */
  faded?: boolean;
}

export interface Ring extends Point {
  radius: number;
  kind: "sensing" | "strength" | "radio";
  label?: string;
  /** From 0 to 1. */
  opacity?: number;
}

export interface Trail {
  /** The robot whose colour it takes. */
  robot: string;
  points: readonly Point[];
  dashed?: boolean;
}

export type Target = { kind: "robot"; name: string } | { kind: "object"; id: number };

export interface Scene {
  plan: FloorPlan;
  robots: readonly SceneRobot[];
  objects: readonly SceneObject[];
  /** Whether each door is open, by name. One that is left out is as the plan starts it. */
  doors?: Readonly<Record<string, boolean>>;
  rings?: readonly Ring[];
  trails?: readonly Trail[];
  selection?: Target | null;
  destination?: Point | null;
  /** Everything out of sight from here is dimmed: far off, behind something, or private. */
  sight?: (Point & { radius: number }) | null;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function isTarget(
  target: Target | null | undefined,
  thing: { name: string } | { id: number },
) {
  if ("id" in thing) return target?.kind === "object" && target.id === thing.id;
  return target?.kind === "robot" && target.name === thing.name;
}

export function isOpen({ doors }: Pick<Scene, "doors">, door: PlanDoor): boolean {
  return doors && Object.hasOwn(doors, door.name) ? Boolean(doors[door.name]) : door.open;
}

/** The look of a kind, for a scene's object or an icon. */
export function lookOf(
  { kinds }: { kinds: Readonly<Record<string, Look>> },
  kind: string | null | undefined,
): Look | undefined {
  const declared = kind && Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
  return declared && { shape: declared.shape, colour: declared.colour, badge: declared.badge };
}

export function contains({ x: [west, east], y: [south, north] }: Area, { x, y }: Point): boolean {
  return west <= x && x <= east && south <= y && y <= north;
}

export function centreOf({ x, y }: Area): Point {
  return { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 };
}
