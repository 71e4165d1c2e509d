import { expect, test } from "vitest";
import type { Message } from "../../generated";
import type { SeatEvent } from "../link/SeatLink";
import { answerableLine, ChatReader, foldRoutine } from "./chat";
import { obligations } from "./requests";
import { roomOfShare, shareOf } from "./share";

type Utterance = [from: string, kind: Message["kind"], to?: string | null, fields?: object];

/** What robot A makes of one utterance a second. */
function chat(...utterances: Utterance[]) {
  const reader = new ChatReader({ name: "A", isChatFree: true, holderOf: () => null });
  return utterances.flatMap(([from, kind, to = null, fields], index) => {
    const type = from === "A" ? "said" : "heard";
    const event = { type, from, seq: index + 1, tick: 20 * index, text: kind, heard_by: [] };
    return (
      reader.read({ ...event, messages: [{ kind, to, ...fields }] } as unknown as SeatEvent) ?? []
    );
  });
}

const askers = (tick: number, ...utterances: Utterance[]) =>
  obligations(chat(...utterances), tick, "A").requests.map(({ line }) => line.from);

const promised = (...utterances: Utterance[]) =>
  obligations(chat(...utterances), 100, "A").promise?.object ?? null;

const callFor = (from: string, object: number): Utterance => [from, "need_help", null, { object }];

test("reports, and talk between others, fold into one entry", () => {
  const lines = chat(["B", "reading"], ["B", "need_help", "C"], ["C", "need_help"]);
  expect(foldRoutine(lines)).toEqual([[lines[0], lines[1]], lines[2]]);
});

test("a report that answers my question stays in view", () => {
  const lines = chat(["B", "reading", "A"], ["A", "ask_findings"], ["B", "reading", "A"]);
  expect(lines.map(({ tone }) => tone)).toEqual(["routine", "own", "plain"]);
});

test("a repeated call for help folds away, unless it was withdrawn in between", () => {
  const call: Utterance = ["B", "need_help"];
  const tones = chat(call, call, ["B", "cancel_help"], call).map(({ tone }) => tone);
  expect(tones).toEqual(["request", "routine", "plain", "request"]);
});

test("a request stays open until it is answered, withdrawn or stale", () => {
  expect(askers(100, ["B", "need_help"], ["C", "need_help"], ["A", "yes", "C"])).toEqual(["B"]);
  expect(askers(100, ["B", "need_help"], ["B", "cancel_help"])).toEqual([]);
  expect(askers(2000, ["B", "need_help"])).toEqual([]);
});

test("an answer that names nobody settles the request about its object, or else the newest", () => {
  const calls = [callFor("B", 1), callFor("C", 2)];
  expect(askers(100, ...calls, ["A", "offer_help", null, { object: 1 }])).toEqual(["C"]);
  expect(askers(100, ...calls, ["A", "no"])).toEqual(["B"]);
  expect(askers(100, ...calls, ["A", "hello"])).toEqual(["C", "B"]);
});

test("agreeing to a call for help is a promise, until the caller lets me go", () => {
  expect(promised(callFor("B", 7), ["A", "yes"])).toBe(7);
  expect(promised(callFor("B", 7), ["A", "no"])).toBeNull();
  expect(promised(callFor("B", 7), ["A", "yes"], ["C", "release"])).toBe(7);
  expect(promised(callFor("B", 7), ["A", "yes"], ["B", "release", "A"])).toBeNull();
});

test("a room that several robots announce together is shown once, but every answer to me is", () => {
  const sensing = (from: string, room: number, to: string | null = null): Utterance => {
    return [from, "status", to, { activity: "sensing", room }];
  };
  const lines = chat(sensing("B", 1), sensing("C", 1), sensing("D", 2), sensing("E", 1, "A"));
  expect(lines.map(({ tone }) => tone)).toEqual(["plain", "routine", "plain", "plain"]);
});

test("a reading that I promised is owed until I share it", () => {
  const question: Utterance = ["B", "ask_reading", "A", { object: 5 }];
  const reading = (object: number): Utterance => ["A", "reading", null, { object }];
  expect(promised(question, ["A", "yes", "B"], reading(4))).toBe(5);
  expect(promised(question, ["A", "yes", "B"], reading(5))).toBeNull();
  expect(askers(100, question, callFor("C", 5), reading(5))).toEqual(["C"]);
});

test("a call for a job goes when anyone reports that job done", () => {
  const job = { verb: "shear", object: 2 };
  const call: Utterance = ["B", "need_help_to", null, job];
  expect(askers(60, call, ["C", "did", null, { ...job, object: 4 }])).toEqual(["B"]);
  expect(askers(60, call, ["C", "will_do", null, job])).toEqual(["B"]);
  expect(askers(60, call, ["C", "did", null, job])).toEqual([]);
  expect(askers(60, ["B", "need_someone", null, job], ["C", "will_do", null, job])).toEqual([]);
});

test("an apology can be answered beside a pin and after other talk, until I have spoken", () => {
  const talk: Utterance[] = [
    ["B", "apology"],
    ["B", "hello"],
  ];
  expect(answerableLine(chat(...talk), true)?.text).toBe("apology");
  expect(answerableLine(chat(...talk, ["A", "no_worries"], ["B", "thanks"]), false)?.text).toBe(
    "thanks",
  );
  expect(answerableLine(chat(["B", "hello"]), true)).toBeUndefined();
});

test("being on my way is agreement", () => {
  expect(promised(callFor("B", 7), ["A", "on_my_way"])).toBe(7);
});

test("a correction moves the request, and what I promised of the first lapses", () => {
  const meant: Utterance = ["B", "meant", null, { object: 8 }];
  const { requests, promise } = obligations(chat(callFor("B", 7), ["A", "yes"], meant), 100, "A");
  expect([requests.map(({ object }) => object), promise]).toEqual([[8], null]);
  const report: Utterance = ["B", "claim", null, { object: 3 }];
  const unmoved = obligations(chat(callFor("B", 7), report, meant), 100, "A").requests;
  expect(unmoved.map(({ object }) => object)).toEqual([7]);
});

test("a question is settled by its answer, though that names nobody", () => {
  const asked: Utterance[] = [
    ["B", "ask_whereabouts"],
    ["C", "ask_who_has", null, { object: 7 }],
  ];
  expect(askers(100, ...asked, ["A", "whereabouts"])).toEqual(["C"]);
  expect(askers(100, ...asked, ["A", "has", null, { object: 6 }])).toEqual(["C", "B"]);
  expect(askers(100, ...asked, ["A", "has", null, { object: 7 }])).toEqual(["B"]);
});

test("a share lasts until it is declined, done or taken over", () => {
  const offer: Utterance = ["B", "sense_room", "A", { room: 2 }];
  const check: Utterance = ["B", "check_in", "A", { room: 2 }];
  const rooms = (...later: Utterance[]) =>
    shareOf(chat(offer, ...later), 2000, "A").map(roomOfShare);
  expect(rooms()).toEqual([2]);
  const toAll = chat(["B", "sense_room", null, { room: 2 }]);
  expect([false, true].map((isPair) => shareOf(toAll, 100, "A", isPair).length)).toEqual([0, 1]);
  expect(rooms(["A", "no"])).toEqual([]);
  expect(rooms(["A", "yes"], callFor("B", 7), ["A", "no", "B"])).toEqual([2]);
  expect(rooms(["A", "yes"], check, ["A", "yes"])).toEqual([2]);
  expect(rooms(["A", "yes"], check, ["A", "no"])).toEqual([]);
  expect(rooms(["A", "room_clear", null, { room: 2 }])).toEqual([]);
  expect(rooms(["C", "take_over", "A", { room: 2 }])).toEqual([]);
});

test("a load is no longer my share once another fetches it, or the advice is taken back", () => {
  const loads = (...later: Utterance[]) =>
    shareOf(chat(["B", "collect", "A", { object: 4 }], ...later), 100, "A").length;
  expect(loads(["C", "status", null, { activity: "collecting", object: 5 }])).toBe(1);
  expect(loads(["C", "status", null, { activity: "collecting", object: 4 }])).toBe(0);
  expect(loads(["B", "correction", "A", { object: 4 }])).toBe(0);
});

test("my readings answer the question of what I have found", () => {
  const question: Utterance = ["B", "ask_findings", "A"];
  expect(askers(100, question)).toEqual(["B"]);
  expect(askers(100, question, ["A", "reading", null, { object: 4 }])).toEqual([]);
});
