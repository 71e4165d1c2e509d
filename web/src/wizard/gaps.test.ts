import { expect, test } from "vitest";
import { fill } from "./gaps";

test("gaps take what is selected, and nothing else in a line changes", () => {
  const filled = fill("  {kind} {object} is in {room} :) {", {
    object: "3",
    kind: "$&",
    room: "x",
  });
  expect(filled).toEqual({ text: "  $& 3 is in x :) {", caret: null, needsSelection: false });
});

test("an open gap leaves no braces to be sent, and says where to type", () => {
  expect(fill("I think {...}.", {})).toEqual({
    text: "I think .",
    caret: 8,
    needsSelection: false,
  });
  expect(fill("Take {object} {...}", {})).toEqual({
    text: "Take  ",
    caret: 5,
    needsSelection: true,
  });
});
