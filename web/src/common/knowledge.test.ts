import { expect, test } from "vitest";
import type { Event, Verdict } from "../generated";
import {
  isOnFloor,
  type Knower,
  type KnownObject,
  type KnownObjects,
  learn,
  look,
  markOf,
} from "./knowledge";

/** `tests/protocol/knowledge/test_cases.py` explains these, and runs them too. */
interface Case {
  name: string;
  view_radius: number | null;
  steps: (Event | { type: "look"; objects: number[] })[];
  known: object;
}

const CASES = Object.values(
  import.meta.glob<Case[]>("../../../tests/protocol/knowledge/cases.json", {
    import: "default",
    eager: true,
  }),
).flat();

function robotA(view_radius: number | null): Knower {
  const map = { width: 20, height: 20, walls: [], rooms: [], zones: [], doors: [] };
  const rules = { objects: 20, most_objects: null, kinds: {}, object_size: 0.4, view_radius, map };
  return { name: "A", robots: [..."ABCDE"], rules };
}

function summary(object: KnownObject): object {
  const { status, robot, weight, claims, truth } = object;
  const readings = object.readings.map((each) => [each.source, [each.verdict, each.confidence]]);
  const facts = {
    ...{ status, robot, weight, claims, truth },
    place: isOnFloor(object) && [object.place.x, object.place.y],
    reported: object.isReported,
    readings: Object.fromEntries(readings),
    percent: Object.values(object.beliefs).at(-1),
  };
  const isSet = (value: unknown) => value && JSON.stringify(value) !== "{}";
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => isSet(value)));
}

test("the shared cases are found", () => expect(CASES).not.toEqual([]));

test.each(CASES)("$name", ({ view_radius, steps, known }) => {
  const me = robotA(view_radius);
  let objects: KnownObjects = new Map();
  for (const step of steps) {
    objects = step.type === "look" ? look(objects, step.objects, me) : learn(objects, [step], me);
  }
  expect(Object.fromEntries([...objects].map(([id, each]) => [id, summary(each)]))).toEqual(known);
});

test("readings that disagree are disputed, the most confident first, and a relay is named", () => {
  const heard = (from: string, source: string, verdict: Verdict, confidence: number): Event => {
    const reading = { object: 7, verdict, confidence, source, weight: 2, to: null };
    const messages = [{ kind: "reading", ...reading } as const];
    return { type: "heard", tick: 1, from, text: "", air: null, typed: null, messages };
  };
  const events = [heard("B", "B", "benign", 55), heard("D", "C", "dangerous", 90)];
  const object = learn(new Map(), events, robotA(null)).get(7) as KnownObject;
  expect(markOf(object)).toBe("disputed");
  expect(object.readings).toMatchObject([
    { source: "C", via: "D" },
    { source: "B", via: null },
  ]);
});

function afterHearing(...lines: [tick: number, from: string, ...messages: object[]][]) {
  const events = lines.map(([tick, from, ...messages]) => ({
    type: "heard",
    tick,
    from,
    messages,
  }));
  const me = robotA(4);
  const kinds = { rock: { actions: {} } } as unknown as Knower["rules"]["kinds"];
  const knower = { ...me, rules: { ...me.rules, kinds } };
  return (events as Event[]).reduce<KnownObjects>((k, each) => learn(k, [each], knower), new Map());
}

const claim = (object: number, verdict: Verdict) => ({ kind: "claim", object, verdict });
const meant = (object: number) => ({ kind: "meant", object, room: null });

test("'I meant 8' moves that speaker's last reports, and brings back what they replaced", () => {
  const known = afterHearing(
    [1, "B", claim(3, "benign")],
    [2, "B", claim(3, "dangerous"), { kind: "weight", object: 3, weight: 2 }],
    [3, "C", claim(3, "dangerous")],
    [4, "B", meant(9)],
    [5, "B", meant(8)],
  );
  expect(known.get(3)).toMatchObject({ claims: { B: "benign", C: "dangerous" }, weight: null });
  expect(summary(known.get(9) as KnownObject)).toEqual({});
  expect(known.get(8)).toMatchObject({ claims: { B: "dangerous" }, weight: 2 });
});

test("'I meant 8' moves a reading and a find", () => {
  const reading = {
    ...claim(3, "benign"),
    kind: "reading",
    confidence: 80,
    source: null,
    weight: 1,
  };
  const found = { kind: "found", what: "rock", object: 3, room: null };
  const known = afterHearing([1, "B", reading, found], [2, "B", meant(8)]);
  expect(known.get(3)).toMatchObject({ readings: [], weight: null, kind: null });
  expect(known.get(8)).toMatchObject({ readings: [{ source: "B" }], weight: 1, kind: "rock" });
});

test("'I meant 8' leaves a claim that is old, or not the last to name an object", () => {
  const order = { kind: "collect", object: 5 };
  for (const known of [
    afterHearing([1, "B", claim(3, "benign")], [2, "B", order], [3, "B", meant(8)]),
    afterHearing([1, "B", claim(3, "benign")], [2000, "B", meant(8)]),
  ]) {
    expect([known.get(3)?.claims, known.get(8)]).toEqual([{ B: "benign" }, undefined]);
  }
});
