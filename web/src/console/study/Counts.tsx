import { Table } from "../../admin/parts/Table";
import type { StudyBrief } from "../../generated";
import { spaced } from "./props";

interface Props {
  study: StudyBrief;
}

export function Funnel({ study: { funnel, consented } }: Props) {
  return (
    <section class="card stack" aria-labelledby="funnel-heading">
      <h2 id="funnel-heading">Funnel</h2>
      <Table columns={["Step", "Reached", "There now", "Ended there"]}>
        {funnel.map(({ step, title, reached, here, ended }) => (
          <tr key={step}>
            <th scope="row">{title}</th>
            <td class="share">
              <progress aria-hidden="true" value={reached} max={consented || 1} /> {reached}
            </td>
            <td>{here || ""}</td>
            <td class="error">{ended || ""}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

/** A long name wraps between its conditions and phases, and not within one. */
export function CellName({ cell }: { cell: string }) {
  return <>{cell.split(/(?=[>/])/).flatMap((part) => [<wbr key={part} />, part])}</>;
}

export function Cells({ study: { cells, design } }: Props) {
  const first = design === "between" ? "Condition" : "Order";
  return (
    <section class="card stack" aria-labelledby="cells-heading">
      <h2 id="cells-heading">Conditions</h2>
      <Table columns={[first, "Groups", "Finished", "Broke up", "Excluded", "People"]}>
        {cells.map(({ cell, groups, cap, finished, broke_up, excluded, participants }) => (
          <tr key={cell}>
            <th scope="row" class="wraps">
              <CellName cell={cell} />
            </th>
            <td>
              {groups} {cap !== null && <span class="muted">of {cap}</span>}
            </td>
            <td>{finished}</td>
            <td>{broke_up}</td>
            <td>{excluded}</td>
            <td>{participants}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function Outcomes({ study: { outcomes } }: Props) {
  return (
    <section class="card stack" aria-labelledby="outcomes-heading">
      <h2 id="outcomes-heading">Outcomes</h2>
      <Table columns={["Outcome", "People", "Code"]}>
        {outcomes.map(({ outcome, count, code }) => (
          <tr key={outcome}>
            <th scope="row">{spaced(outcome)}</th>
            <td>{count}</td>
            <td>
              <code>{code}</code>
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
