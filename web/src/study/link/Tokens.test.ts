import { expect, test } from "vitest";
import { Tokens } from "./Tokens";

function storage(items: Record<string, string> = {}) {
  return {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(items, { [key]: value }),
    removeItem: (key: string) => delete items[key],
  };
}

test("a link with an id does not displace the browser's own participant", () => {
  const tokens = new Tokens("pilot", storage(), storage());
  tokens.keep({ resume: "own", shared_computer: true });
  tokens.keep({ resume: "ann", shared_computer: false });
  expect([tokens.own, tokens.all]).toEqual(["own", ["ann", "own"]]);
  tokens.forget("own");
  expect([tokens.own, tokens.all]).toEqual([null, ["ann"]]);
});

test("the token that version 0.1.0 kept outlasts a newer one, however the study is spelled", () => {
  const shared = storage({ "teamcollab.resume.Pilot": "old" });
  new Tokens("Pilot", shared, storage()).keep({ resume: "new", shared_computer: true });
  expect(new Tokens("pilot", shared, storage()).all).toEqual(["new", "old"]);
});

test("each tab keeps its participant, until the computer is cleared of them", () => {
  const shared = storage();
  const open = () => new Tokens("pilot", shared, storage());
  const [first, second] = [open(), open()];
  first.keep({ resume: "ann", shared_computer: true });
  second.keep({ resume: "ben", shared_computer: true });
  expect([first.own, second.own, open().own]).toEqual(["ann", "ben", "ben"]);
  open().forget("ann");
  expect([first.own, second.own]).toEqual([null, "ben"]);
});
