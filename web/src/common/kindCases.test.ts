import { expect, test } from "vitest";
import type { Event } from "../generated";
import { Hearsay } from "./Hearsay";
import {
  isOnFloor,
  type Knower,
  type KnownObject,
  type KnownObjects,
  learn,
  look,
} from "./knowledge";

/** `tests/protocol/knowledge/test_kind_cases.py` explains these, and runs them too. */
interface Case {
  name: string;
  steps: (Event | { type: "look"; objects: number[] })[];
  known: object;
  rooms: object;
}

const CASES = Object.values(
  import.meta.glob<Case[]>("../../../tests/protocol/knowledge/kind_cases.json", {
    import: "default",
    eager: true,
  }),
).flat();

/** As much of `rescue` as the cases touch. */
const RULES = {
  ...{ objects: 20, most_objects: 14, object_size: 0.6, view_radius: 4 },
  map: {
    ...{ width: 24, height: 18 },
    rooms: [
      { x: [-12, -6], y: [5, 9] },
      { x: [-6, 0], y: [5, 9] },
    ],
    doors: [
      { name: "kitchen door", span: [-10, 5, -8, 5] },
      { name: "canteen door", span: [-4, 5, -2, 5] },
    ],
  },
  kinds: {
    victim: { actions: {} },
    "mild victim": { sort_of: "victim", actions: {} },
    "critical victim": { sort_of: "victim", actions: {} },
    rock: { actions: { clear: { becomes: null } } },
  },
} as unknown as Knower["rules"];

function whatIsSet(facts: object): object {
  const isSet = (value: unknown) => value && !["{}", "[]"].includes(JSON.stringify(value));
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => isSet(value)));
}

function summary(object: KnownObject): object {
  const { status, isReported: reported, kind, saidRoom: room, door } = object;
  const place = isOnFloor(object) && [object.place.x, object.place.y];
  return whatIsSet({ status, place, reported, kind, room, door });
}

test("the shared cases are found", () => expect(CASES).not.toEqual([]));

test.each(CASES)("$name", ({ steps, known, rooms }) => {
  const me = { name: "A", robots: ["A", "B"], rules: RULES };
  const hearsay = new Hearsay(RULES);
  let objects: KnownObjects = new Map();
  for (const step of steps) {
    objects = step.type === "look" ? look(objects, step.objects, me) : learn(objects, [step], me);
    if (step.type !== "look") hearsay.take(step);
  }
  const summaries = [...objects].map(([id, each]) => [id, summary(each)]);
  expect(whatIsSet(Object.fromEntries(summaries))).toEqual(known);
  const tips = hearsay.tips.map(({ what, room }) => [what, room]);
  const [blocked, searched] = [Object.fromEntries(hearsay.blocked), [...hearsay.searched].sort()];
  expect(whatIsSet({ tips, blocked, searched })).toEqual(rooms);
});
