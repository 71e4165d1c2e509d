import type { Event, Work } from "../../generated";

/** From `tick` until the next one, a robot was doing a job on this object, or on none. */
export interface Stint {
  tick: number;
  object: number | null;
  verb?: string | null;
}

/** No event marks the start of a job. It starts with the action, unless that is refused. */
export function beginJob(stints: Stint[], tick: number, { object, verb }: Work): void {
  stints.push({ tick, object, verb });
}

/** Takes an event that the robot was sent. */
export function endJob(stints: Stint[], robot: string, event: Event): void {
  const { tick } = event;
  if (event.type === "refused" && event.action === "work") {
    const asked = stints.findLastIndex(
      (each) => each.tick === tick && each.object === (event.object ?? each.object),
    );
    if (asked >= 0) stints.splice(asked, 1);
  }
  const last = stints.at(-1);
  if (event.type !== "worked" || last?.object !== event.object) return;
  const isAnotherJob = last.verb && last.verb !== event.verb;
  if (!isAnotherJob && (event.done || event.robot === robot)) stints.push({ tick, object: null });
}
