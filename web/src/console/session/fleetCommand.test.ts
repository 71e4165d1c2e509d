import { expect, test } from "vitest";
import { fleetCommand } from "./fleetCommand";

test.each([
  [null, "mine"],
  ["/lab/bot.py:Bot", "/lab/bot.py:Bot"],
  ["/lab/Ann's $(x)/bot.asl", "'/lab/Ann'\\''s $(x)/bot.asl'"],
  ["/lab/a,b/bot.py:Bot", `'["/lab/a,b/bot.py:Bot"]'`],
])("the source %s is given to --team as %s", (source, team) => {
  expect(fleetCommand("http://lab", "1", { name: "mine", source }).at(-1)).toBe(` --team ${team}`);
});
