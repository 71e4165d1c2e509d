/** What a seat's events say of all but the objects: doors, the score, the order and the radio. */

import type { Event, PublicScenario } from "../generated";

export interface Situation {
  /** Whether each door was open when last seen, by name. */
  openDoors: Readonly<Record<string, boolean>>;
  measures: Readonly<Record<string, number>>;
  /** Where things are due in an order, the kinds that are still to come. */
  wanted: readonly string[] | null;
  hasRadio: boolean;
}

export function firstSituation({ map }: Pick<PublicScenario, "map">): Situation {
  const openDoors = Object.fromEntries(map.doors.map(({ name, open }) => [name, open]));
  return { openDoors, measures: {}, wanted: null, hasRadio: true };
}

/** Returns `before` itself where the events say nothing of it. */
export function follow(before: Situation, events: readonly Event[]): Situation {
  let now = before;
  for (const event of events) {
    if (event.type === "door") {
      now = { ...now, openDoors: { ...now.openDoors, [event.door]: event.open } };
    } else if (event.type === "progress") {
      const measures = { ...now.measures, ...event.measures };
      now = { ...now, measures, wanted: event.wanted ?? now.wanted };
    } else if (event.type === "radio") {
      now = { ...now, hasRadio: event.working };
    }
  }
  return now;
}
