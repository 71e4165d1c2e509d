import type { DriveInput } from "../../generated";
import type { Point } from "../../map/scene";

export type Direction = "up" | "down" | "left" | "right" | "stepLeft" | "stepRight";

export interface SteeredRobot {
  /** Zero while the robot cannot be driven. */
  topSpeed(): number;
  heading(): number;
  drive(drive: DriveInput): void;
}

const TURN_RADIANS_PER_MS = 2.2 / 1000;
const TURN_UPDATE_MS = 50;

/** Turns held keys and buttons into drives: by the compass from above, by the nose in first person. */
export class Steering {
  /** Where the player has turned the robot to face, or null where the server decides. */
  heading: number | null = null;
  /** Whether the keys were the last to move the robot. */
  inControl = false;
  private firstPerson = false;
  /** By the key or finger that holds it. */
  private readonly held = new Map<string, Direction>();
  private sent: (Point & { heading: number | null; at: number }) | null = null;
  private turnedAt = 0;

  constructor(private readonly robot: SteeredRobot) {}

  setFirstPerson(firstPerson: boolean): void {
    this.releaseAll();
    this.firstPerson = firstPerson;
  }

  press(holder: string, direction: Direction): void {
    if (this.held.has(holder)) return;
    this.turnByKeys();
    this.held.set(holder, direction);
    this.inControl = true;
    this.send();
  }

  release(holder: string): void {
    this.turnByKeys();
    if (this.held.delete(holder)) this.send();
  }

  releaseAll(): void {
    if (this.held.size === 0) return;
    this.held.clear();
    this.send();
  }

  turn(radians: number): void {
    if (this.robot.topSpeed() === 0) return;
    const heading = (this.heading ?? this.robot.heading()) + radians;
    this.heading = Math.atan2(Math.sin(heading), Math.cos(heading));
    this.inControl = true;
  }

  /** A route or a lift has the robot until the next key press. */
  yieldControl(): void {
    this.inControl = false;
    this.sent = null;
    this.heading = null;
  }

  /** The server has stopped the robot, so keys that are still held must be sent again. */
  repeat(): void {
    this.sent = null;
  }

  /** Call on every frame and state: keeps turning, and picks up again after a stop. */
  update(): void {
    this.turnByKeys();
    if (this.robot.topSpeed() === 0) {
      this.sent = null;
      this.inControl ||= this.held.size > 0;
    } else if (performance.now() - (this.sent?.at ?? -Infinity) >= TURN_UPDATE_MS) {
      this.send();
    }
  }

  private axis(positive: Direction, negative: Direction): number {
    const held = [...this.held.values()];
    return Number(held.includes(positive)) - Number(held.includes(negative));
  }

  private turnByKeys(): void {
    const now = performance.now();
    const turning = this.firstPerson ? this.axis("left", "right") : 0;
    if (turning) this.turn(turning * (now - this.turnedAt) * TURN_RADIANS_PER_MS);
    this.turnedAt = now;
  }

  private wanted(): Point {
    const ahead = this.axis("up", "down");
    if (!this.firstPerson) {
      this.heading = null;
      return { x: this.axis("right", "left"), y: ahead };
    }
    this.heading ??= this.robot.heading();
    const [cos, sin] = [Math.cos(this.heading), Math.sin(this.heading)];
    const leftward = this.axis("stepLeft", "stepRight");
    return { x: ahead * cos - leftward * sin, y: ahead * sin + leftward * cos };
  }

  private send(): void {
    const speed = this.robot.topSpeed();
    if (!this.inControl || speed === 0) return;
    const way = this.wanted();
    const scale = speed / (Math.hypot(way.x, way.y) || 1);
    const [x, y, { heading, sent }] = [way.x * scale, way.y * scale, this];
    if (sent && sent.x === x && sent.y === y && sent.heading === heading) return;
    this.sent = { x, y, heading, at: performance.now() };
    this.robot.drive({ type: "drive", vx: x, vy: y, heading });
  }
}
