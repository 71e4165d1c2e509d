import { beforeEach, expect, test, vi } from "vitest";
import type { StudyAck, StudyProblem } from "../../generated";
import { Outbox } from "./Outbox";

const OK: StudyAck = { ok: true, error: null };
const failure = (code: StudyProblem["code"]): StudyAck => ({
  ok: false,
  error: { code, message: code },
});
const letter = (subject: string, value: number) => ({
  event: "answer",
  payload: { value },
  subject,
});

/** An outbox whose server gives these answers in turn, and then takes everything. */
function outboxWith(acks: (StudyAck | null)[], stored = new Map<string, string>()) {
  const sent: unknown[] = [];
  const store = {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: stored.set.bind(stored),
  };
  const send = async (_: string, payload: object) => {
    sent.push(Object.values(payload)[0]);
    return acks.length ? (acks.shift() ?? null) : OK;
  };
  return { outbox: new Outbox(send, store, "key"), sent, stored };
}

beforeEach(() => void vi.useFakeTimers());

test("a letter is sent until it is acknowledged, and none overtakes it", async () => {
  const { outbox, sent } = outboxWith([null, failure("unavailable"), failure("rate_limited")]);
  outbox.post(letter("a", 1));
  outbox.post(letter("b", 2));
  await vi.runAllTimersAsync();
  expect(sent).toEqual([1, 1, 1, 1, 2]);
  expect(outbox.letters.value).toEqual([]);
});

test("of several answers to one question, the last arrives last", async () => {
  const { outbox, sent } = outboxWith([]);
  for (const value of [1, 2, 3]) outbox.post(letter("a", value));
  await vi.runAllTimersAsync();
  expect(sent).toEqual([1, 3]);
});

test("a reloaded page sends what the last one could not", async () => {
  const { outbox, stored } = outboxWith([null]);
  outbox.post(letter("a", 1));
  const { sent } = outboxWith([], new Map(stored));
  await vi.runAllTimersAsync();
  expect(sent).toEqual([1]);
});

test("a refusal is shown until that subject succeeds, and a step that has passed is none", async () => {
  const { outbox } = outboxWith([failure("refused"), failure("wrong_step")]);
  outbox.post(letter("a", 1));
  outbox.post(letter("b", 2));
  await vi.runAllTimersAsync();
  expect(outbox.refusals.value).toEqual({ a: "refused" });
  outbox.post(letter("a", 3));
  await vi.runAllTimersAsync();
  expect(outbox.refusals.value).toEqual({});
});

test("a form that loads after its answers were delivered can still find them", async () => {
  const { outbox, stored } = outboxWith([null]);
  outbox.post(letter("a", 1));
  const reloaded = outboxWith([], stored).outbox;
  await vi.runAllTimersAsync();
  expect(reloaded.letters.value).toEqual([]);
  expect([...reloaded.latest.values()]).toEqual([letter("a", 1)]);
});
