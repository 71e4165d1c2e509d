/** A result of any task, in words and figures. */

import { counted } from "../../common/format";
import type { HazardsResult, Result } from "../../generated";
import { hazardsReport, isHazardsResult } from "../hazards";

export const ENDINGS: Record<Result["ended_by"], string> = {
  vote: "Everyone voted to finish",
  timeout: "Time ran out",
  stopped: "The session was stopped",
  complete: "The task was complete",
  error: "The task's own code failed",
};

/** What a scenario calls each measure, by its name. */
export type Labels = Readonly<Record<string, string>>;

export function labelsOf({ words }: { words: Record<string, string> }): Labels {
  const scores = Object.entries(words).filter(([key]) => key.startsWith("score."));
  return Object.fromEntries(scores.map(([key, label]) => [key.slice("score.".length), label]));
}

export function labelOf(labels: Labels, measure: string): string {
  return (Object.hasOwn(labels, measure) && labels[measure]) || measure.replaceAll("_", " ");
}

export function figure(value: number): string {
  return `${Number(value.toFixed(2))}`;
}

/** "Points 9, Delivered 2". */
export function describeMeasures(measures: Readonly<Record<string, number>>, labels: Labels) {
  return Object.entries(measures)
    .map(([name, value]) => `${labelOf(labels, name)} ${figure(value)}`)
    .join(", ");
}

interface Report {
  figures: Record<string, number>;
  /** Its quality, for a list. */
  brief: string;
  sentence: string;
  /** Of the table by robot, which has a row of `cells` for each. */
  columns: string[];
  cells: string[][];
}

export function reportOf(result: Result | HazardsResult, labels: Labels): Report {
  if (isHazardsResult(result)) return hazardsReport(result);
  const { team_score, quality, tsw, robots } = result;
  const names = [...new Set(robots.flatMap(({ measures }) => Object.keys(measures)))];
  return {
    figures: { "Team score": team_score, Quality: quality, "Speed (TSW)": tsw },
    brief: `quality ${quality.toFixed(2)}`,
    sentence: `The team sent ${counted(result.messages, "message")}.`,
    columns: names.map((name) => labelOf(labels, name)),
    cells: robots.map(({ measures }) =>
      names.map((name) => (Object.hasOwn(measures, name) ? figure(measures[name] ?? 0) : "")),
    ),
  };
}
