import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { PAGE, Pager } from "../../admin/parts/Pager";
import { Table } from "../../admin/parts/Table";
import { useTask } from "../../admin/server/useTask";
import type { GroupRow } from "../../generated";
import { ExcludeButton } from "./Actions";
import { CellName } from "./Counts";
import { ofExcludingGroup } from "./consequences";
import { type StudyProps, spaced } from "./props";

export function Groups({ study, change }: StudyProps) {
  const [offset, setOffset] = useState(0);
  const groups = study.groups.toSorted((a, b) => b.number - a.number);
  if (groups.length === 0) return null;
  return (
    <section class="card stack" aria-labelledby="groups-heading">
      <div class="row">
        <h2 id="groups-heading" class="grow">
          Groups
        </h2>
        <Pager offset={offset} total={groups.length} onChange={setOffset} />
      </div>
      <Table columns={["Group", "Condition", "Status", "Members", "Rounds", "Actions"]}>
        {groups.slice(offset, offset + PAGE).map((group) => (
          <Row key={group.id} group={group} study={study} change={change} />
        ))}
      </Table>
    </section>
  );
}

function Row({ group, study, change }: StudyProps & { group: GroupRow }) {
  const { id, number, cell, status, held, filled, excluded, members, sessions, troubled } = group;
  const task = useTask();
  const nameOf = (member: string) =>
    study.participants.find((person) => person.id === member)?.recruitment_id ?? member;
  const route = `/groups/${id}`;
  return (
    <tr>
      <th scope="row">{number}</th>
      <td class="wraps">
        <CellName cell={cell} />
      </td>
      <td class="wraps">
        {spaced(status)} {held && <span class="tag status status-paused">held</span>}{" "}
        {filled && <span class="tag">filled with AI</span>}
        {excluded && <div class="hint">Excluded: {excluded}</div>}
      </td>
      <td class="wraps">{members.map(nameOf).join(", ")}</td>
      <td>
        <div class="row">
          {sessions.map((session, index) => (
            <a key={session} href={`#session=${session}`}>
              Round {index + 1}
              {troubled.includes(session) && <span class="error"> (AI trouble)</span>}
            </a>
          ))}
        </div>
      </td>
      <td>
        <div class="row">
          {(held || status === "waiting") && (
            <button
              type="button"
              class={held ? "small primary" : "small"}
              aria-label={`${held ? "Start" : "Hold"} group ${number}`}
              onClick={() => task.run(() => change("POST", `${route}/${held ? "start" : "hold"}`))}
            >
              {held ? "Start" : "Hold"}
            </button>
          )}
          {!excluded && (
            <ExcludeButton
              change={change}
              route={route}
              whom={`group ${number}`}
              effects={ofExcludingGroup(study, group)}
            />
          )}
          <Alert>{task.problem}</Alert>
        </div>
      </td>
    </tr>
  );
}
