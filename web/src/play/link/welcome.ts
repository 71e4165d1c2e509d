import type { SeatWelcome } from "../../generated";

/** A finished session keeps the welcome that it sent, which may be from before there were tasks. */
export function upToDate(sent: SeatWelcome): SeatWelcome {
  const { scenario } = sent;
  const map = Object.assign({ zones: [], doors: [] }, scenario.map);
  const plain = { task: "hazards", kinds: {}, profiles: {}, goal: null, most_objects: null };
  const whole = Object.assign({ nudges: true }, plain, scenario, { map });
  return Object.assign({ words: {} }, sent, { scenario: whole });
}
