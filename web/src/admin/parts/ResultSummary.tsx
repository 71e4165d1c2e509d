import { clock, counted } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import type { Result } from "../../generated";
import { Table } from "./Table";

export const ENDINGS: Record<Result["ended_by"], string> = {
  vote: "Everyone voted to finish",
  timeout: "Time ran out",
  stopped: "The session was stopped",
};

export function ResultSummary({ result, brokeUp }: { result: Result; brokeUp?: boolean }) {
  const figures = [
    ["Team score", result.team_score],
    ["Quality (TQW)", result.tqw],
    ["Speed (TSW)", result.tsw],
    ["Pooled quality", result.pooled_quality],
  ] as const;
  return (
    <div class="stack">
      {brokeUp && (
        <p class="note">
          The team broke up, so this round earns no credit for speed. Whoever left it is not paid
          for it.
        </p>
      )}
      {result.privileged && (
        <p class="note">
          A privileged controller played. It was told the truth, so an ordinary team cannot be held
          to this score.
        </p>
      )}
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value.toFixed(2)}</dd>
          </div>
        ))}
      </dl>
      <p>
        {ENDINGS[result.ended_by]} at {clock(result.elapsed_s)}. The team collected{" "}
        {result.dangerous_collected} of {counted(result.dangerous_total, "dangerous object")} and{" "}
        {counted(result.benign_collected, "benign one")}, with {counted(result.messages, "message")}{" "}
        and {counted(result.sensor_activations, "sensor activation")}.
      </p>
      <Table
        class="by-robot"
        aria-label="Result by robot"
        columns={["Robot", "IQW", "Dangerous", "Benign", "Dropped", "Distance"]}
      >
        {result.robots.map((robot) => (
          <tr key={robot.name}>
            <th scope="row">
              <RobotBadge name={robot.name} />
            </th>
            <td>{robot.iqw.toFixed(2)}</td>
            <td>{robot.dangerous_collected}</td>
            <td>{robot.benign_collected}</td>
            <td>{robot.dangerous_dropped}</td>
            <td>{robot.distance_m.toFixed(0)} m</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
