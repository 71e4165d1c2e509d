/** All that the console and the viewer know of the `hazards` task. Other tasks need nothing here. */

import { VerdictWord } from "../common/Evidence";
import { counted, percent } from "../common/format";
import { RobotBadge } from "../common/RobotBadge";
import type {
  HazardsResult,
  ObjectSeen,
  Result,
  Revealed,
  SceneRecord,
  Sensed,
  Verdict,
} from "../generated";
import { MARK_SIGNS } from "../map/pieces";

/** The task of whatever names none, as nothing of format 1 does. */
export const HAZARDS = "hazards";

export function isHazards({ task }: { task: string }): boolean {
  return task === HAZARDS;
}

export function isHazardsResult(result: Result | HazardsResult): result is HazardsResult {
  return "tqw" in result;
}

/** Its result has fields of its own, where other tasks give measures. */
export function hazardsReport(result: HazardsResult) {
  return {
    figures: {
      "Team score": result.team_score,
      "Quality (TQW)": result.tqw,
      "Speed (TSW)": result.tsw,
      "Pooled quality": result.pooled_quality,
    },
    brief: `TQW ${result.tqw.toFixed(2)}`,
    sentence:
      `The team collected ${result.dangerous_collected} of ` +
      `${counted(result.dangerous_total, "dangerous object")} and ` +
      `${counted(result.benign_collected, "benign one")}, with ` +
      `${counted(result.messages, "message")} and ` +
      `${counted(result.sensor_activations, "sensor activation")}.`,
    columns: ["IQW", "Dangerous", "Benign", "Dropped"],
    cells: result.robots.map((robot) => [
      robot.iqw.toFixed(2),
      `${robot.dangerous_collected}`,
      `${robot.benign_collected}`,
      `${robot.dangerous_dropped}`,
    ]),
  };
}

function verdictOf(dangerous: boolean): Verdict {
  return dangerous ? "dangerous" : "benign";
}

/** What is hidden about one of its objects. A thing of a declared kind has neither. */
export function hiddenTruth(scene: SceneRecord, id: number): { mark?: Verdict; weight?: number } {
  const start = scene.objects[id - 1];
  return start && "dangerous" in start
    ? { mark: verdictOf(start.dangerous), weight: start.weight }
    : {};
}

export function describeSensing(event: Sensed | Revealed): { text: string; truth?: Verdict } {
  if (event.type === "revealed") {
    return { text: `Object ${event.object} was revealed`, truth: verdictOf(event.dangerous) };
  }
  const readings = event.readings.map(
    ({ object, verdict, confidence }) => `object ${object} as ${verdict} (${confidence}%)`,
  );
  return { text: `sensed ${readings.join(", ") || "nothing"}` };
}

export function hazardsTally(scene: SceneRecord, objects: readonly ObjectSeen[]): string {
  const count = (among: readonly { object: number }[], verdict: Verdict) =>
    among.filter(({ object }) => hiddenTruth(scene, object).mark === verdict).length;
  const collected = objects.filter(({ status }) => status === "collected");
  const [dangerous, total] = [count(collected, "dangerous"), count(scene.objects, "dangerous")];
  return `Collected so far: ${dangerous} of ${total} dangerous, ${count(collected, "benign")} benign.`;
}

/** What the marks on the map mean, in the truth or in one robot's readings. */
export function HazardsKey({ ofReadings }: { ofReadings: boolean }) {
  return (
    <>
      <p>{ofReadings ? "The readings say:" : "Each object truly is:"}</p>
      <div class="row">
        <VerdictWord verdict="dangerous" />
        <VerdictWord verdict="benign" />
        {ofReadings && <span>{MARK_SIGNS.disputed} both</span>}
      </div>
      <p>Dots show weight.</p>
    </>
  );
}

export function HazardsLegend() {
  return (
    <span>
      collected: <span class="dangerous">{MARK_SIGNS.dangerous}</span> dangerous{" "}
      <span class="benign">{MARK_SIGNS.benign}</span> benign
    </span>
  );
}

export function Sensors({ scene }: { scene: SceneRecord }) {
  const robots = scene.robots.filter((robot) => "benign_accuracy" in robot);
  if (robots.length === 0) return null;
  return (
    <>
      <h2>How often each sensor is right</h2>
      <ul>
        {robots.map((robot) => (
          <li key={robot.name}>
            <RobotBadge name={robot.name} />{" "}
            {accuracy(robot.dangerous_accuracy, robot.stated_dangerous_accuracy)} on dangerous,{" "}
            {accuracy(robot.benign_accuracy, robot.stated_benign_accuracy)} on benign
          </li>
        ))}
      </ul>
    </>
  );
}

function accuracy(actual: number, stated: number): string {
  return actual === stated ? percent(actual) : `${percent(actual)} (stated ${percent(stated)})`;
}
