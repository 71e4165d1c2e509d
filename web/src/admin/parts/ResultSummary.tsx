import { clock } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import type { HazardsResult, Result } from "../../generated";
import { Alert } from "./Alert";
import { Measures } from "./Measures";
import { ENDINGS, type Labels, reportOf } from "./results";
import { Table } from "./Table";

const MISSED = {
  mistake: "mistake could be made",
  mistake_plain: "mistake became plain",
  repair: "repair",
};

interface Props {
  result: Result | HazardsResult;
  labels: Labels;
  brokeUp?: boolean;
}

export function ResultSummary({ result, labels, brokeUp }: Props) {
  const { figures, sentence, columns, cells } = reportOf(result, labels);
  return (
    <div class="stack">
      <Alert>{result.failure && `The task raised ${result.failure}`}</Alert>
      {result.missed?.map(({ robot, act }) => (
        <Alert key={robot}>{`The session ended before ${robot}'s scripted ${MISSED[act]}.`}</Alert>
      ))}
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
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value.toFixed(2)}</dd>
          </div>
        ))}
      </dl>
      <Measures measures={result.measures ?? {}} labels={labels} />
      <p>
        {ENDINGS[result.ended_by]} at {clock(result.elapsed_s)}. {sentence}
      </p>
      <Table
        class="by-robot"
        aria-label="Result by robot"
        columns={["Robot", ...columns, "Distance"]}
      >
        {result.robots.map((robot, row) => (
          <tr key={robot.name}>
            <th scope="row">
              <RobotBadge name={robot.name} />
            </th>
            {cells[row]?.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
            <td>{robot.distance_m.toFixed(0)} m</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
