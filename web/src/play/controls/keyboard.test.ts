import { afterEach, expect, test, vi } from "vitest";
import { Steering } from "../motion/Steering";
import { bindKeys } from "./keyboard";

afterEach(() => vi.unstubAllGlobals());

test("a key that is held when the controls unbind is released", () => {
  const window = new EventTarget();
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("document", Object.assign(new EventTarget(), { querySelector: () => null }));
  vi.stubGlobal("Element", class {});
  const speeds: number[] = [];
  const robot = { topSpeed: () => 1, heading: () => 0 };
  const unbind = bindKeys(new Steering({ ...robot, drive: ({ vx }) => speeds.push(vx) }), {});

  window.dispatchEvent(Object.assign(new Event("keydown"), { code: "ArrowRight" }));
  unbind();
  expect(speeds).toEqual([1, 0]);
});
