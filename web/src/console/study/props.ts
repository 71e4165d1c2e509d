import type { StudyBrief } from "../../generated";

export interface StudyProps {
  study: StudyBrief;
  /** Sends a change to a route under the study's own, and shows the study as it then is. */
  change: (method: string, route: string, body?: object) => Promise<void>;
  /** How many changes this page has made. */
  changes: number;
}

export function studyPath(name: string): string {
  return `/api/studies/${encodeURIComponent(name)}`;
}

/** A name from the data, such as `lobby_timed_out`, as words. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}
