import { expect, test } from "vitest";
import type { State } from "../../generated";
import { keepClear } from "./obstacles";
import { Prediction } from "./Prediction";
import { Timeline } from "./Timeline";

const FRAME_MS = 1000 / 60;
const DELAY_MS = 150;
const JITTER_MS = [0, 70, 15, 90, 40, 5, 60];
const map = { width: 20, height: 20, walls: [[3, -5, 3, 5] as const], rooms: [] };
const plan = { map, goal_radius: 3, robot_radius: 0.25, object_size: 0.4 };
const around = { plan, boxes: [], robots: [] };

/** Calls `frame` 60 times a second, and `arrive` for ten late, uneven states a second. */
function simulate(
  ms: number,
  arrive: (sentAt: number, now: number) => void,
  frame: (now: number) => number,
) {
  const drawn: number[] = [];
  for (let now = 0, sent = 0; now < ms; now += FRAME_MS) {
    while (sent * 100 + DELAY_MS + (JITTER_MS[sent % JITTER_MS.length] ?? 0) <= now) {
      arrive(100 * sent++, now);
    }
    drawn.push(frame(now));
  }
  return drawn;
}

const steps = (xs: number[]) => xs.slice(1).map((x, index) => x - (xs[index] ?? 0));
const stateAt = (ms: number, x: number) =>
  ({ tick: ms / 50, robots: [{ name: "B", x, y: 0, heading: 0, carrying: null }] }) as State;

test("another robot glides at its true speed through delay and jitter", () => {
  const timeline = new Timeline();
  const drawn = simulate(
    5000,
    (sentAt, now) => timeline.add(stateAt(sentAt, sentAt / 1000), now),
    (now) => timeline.robotsAt(now)[0]?.x ?? 0,
  );
  for (const step of steps(drawn).slice(90)) expect((step * 1000) / FRAME_MS).toBeCloseTo(1, 0);
});

/** Drives east at 1 m/s from 1 s to `releasedAt`; the server's robot gets no further than `limit`. */
function driveEast(releasedAt: number, limit: number): number[] {
  const [timeline, prediction] = [new Timeline(), new Prediction()];
  const keys = [1000, releasedAt];
  let pressed = 0;
  return simulate(
    releasedAt + 2000,
    (sentAt, now) => {
      const felt = sentAt - DELAY_MS;
      const x = Math.min(limit, Math.max(0, Math.min(felt, releasedAt) - 1000) / 1000);
      timeline.add(stateAt(sentAt, x), now);
      const echoed = keys.filter((at) => at <= felt).length;
      prediction.correct({ x, y: 0 }, echoed, timeline.arrivalOf(sentAt / 50));
    },
    (now) => {
      const at = keys[pressed] ?? Infinity;
      if (now >= at) prediction.drove(++pressed, { x: 2 - pressed, y: 0 }, at);
      return prediction.placeAt(now, { x: 0, y: 0 }, around).x;
    },
  );
}

test("my robot moves on the next frame, evenly, and ends where the server has it", () => {
  const drawn = driveEast(3000, Infinity);
  expect(drawn[61]).toBeGreaterThan(0);
  for (const step of steps(drawn).slice(61, 178)) {
    expect((step * 1000) / FRAME_MS).toBeCloseTo(1, 0);
  }
  expect(Math.max(...drawn)).toBeLessThan(2.06);
  expect(drawn.at(-1)).toBeCloseTo(2, 2);
});

test("my robot is never drawn inside a wall", () => {
  expect(Math.max(...driveEast(6000, 2.65))).toBeLessThan(2.651);
});

test("the server corrects a prediction that met something unforeseen", () => {
  expect(driveEast(3000, 0.5).at(-1)).toBeCloseTo(0.5, 2);
});

test("a barred doorway and a full room stop my robot as a wall does", () => {
  const near = { x: 0.9, y: 0 };
  expect(keepClear(near, around)).toEqual(near);
  expect(keepClear(near, { ...around, barriers: [[1, -1, 1, 1]] }).x).toBeCloseTo(0.65);
  expect(keepClear(near, { ...around, fullRoom: { x: [1, 2], y: [-1, 1] } }).x).toBeCloseTo(0.75);
});
