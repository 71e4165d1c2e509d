import { useEffect, useState } from "preact/hooks";
import { Table } from "../../admin/parts/Table";
import { call } from "../../admin/server/api";
import { comebacks } from "../../admin/server/outage";
import { usePolled } from "../../admin/server/usePolled";
import { counted } from "../../common/format";
import type { StudyList as Studies, StudySummary } from "../../generated";

const PATH = "/api/studies";

/** A server's studies are fixed when it starts, so one that has none is asked once a start. */
export function StudyList() {
  const [hasAny, setHasAny] = useState(false);
  useEffect(() => {
    call<Studies>("GET", PATH).then(
      ({ studies }) => setHasAny(studies.length > 0),
      () => {},
    );
  }, [comebacks.value]);
  return hasAny ? <Listing /> : null;
}

function Listing() {
  const { value } = usePolled<Studies>(PATH);
  return (
    <section class="card stack" aria-labelledby="studies-heading">
      <h2 id="studies-heading">Studies</h2>
      <Table columns={["Study", "Status", "Consented", "Under way", "Completed"]}>
        {value?.studies.map((study) => (
          <tr key={study.name}>
            <th scope="row" class="wraps">
              <a href={`#study=${study.name}`}>{study.name}</a>
              <div class="hint">{study.title}</div>
            </th>
            <td>
              <Intake study={study} />
              {study.troubled_rounds > 0 && (
                <div class="error">AI trouble in {counted(study.troubled_rounds, "round")}</div>
              )}
            </td>
            <td>{study.consented}</td>
            <td>{study.active}</td>
            <td>{study.completed}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function Intake({ study: { open, full } }: { study: StudySummary }) {
  if (open && !full) return <span class="tag status status-running">open</span>;
  return <span class="tag status status-paused">{open ? "full" : "closed"}</span>;
}
