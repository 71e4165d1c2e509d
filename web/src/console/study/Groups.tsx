import { Alert } from "../../admin/parts/Alert";
import { Table } from "../../admin/parts/Table";
import { useTask } from "../../admin/server/useTask";
import type { GroupList, ListedGroup } from "../../generated";
import { ExcludeButton } from "./Actions";
import { CellName } from "./Counts";
import { ofExcludingGroup } from "./consequences";
import { type StudyProps, spaced } from "./props";
import { useListing } from "./useListing";

export function Groups(props: StudyProps) {
  const { list, underWay, controls } = useListing<GroupList>(props, "groups");
  if (!list || !props.study.cells.some((cell) => cell.groups + cell.excluded > 0)) return null;
  return (
    <section class="card stack" aria-labelledby="groups-heading">
      <div class="row">
        <h2 id="groups-heading" class="grow">
          Groups
        </h2>
        {controls}
      </div>
      {underWay && list.total === 0 && <p class="muted">No group is under way.</p>}
      {list.total > 0 && (
        <Table columns={["Group", "Condition", "Status", "Members", "Rounds", "Actions"]}>
          {list.groups.map((group) => (
            <Row key={group.id} group={group} change={props.change} />
          ))}
        </Table>
      )}
    </section>
  );
}

function Row({ group, change }: Pick<StudyProps, "change"> & { group: ListedGroup }) {
  const { id, number, cell, status, held, filled, excluded, people, sessions, troubled } = group;
  const task = useTask();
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
      <td class="wraps">{people.map((each) => each.recruitment_id ?? each.id).join(", ")}</td>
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
              effects={ofExcludingGroup(group)}
            />
          )}
          <Alert>{task.problem}</Alert>
        </div>
      </td>
    </tr>
  );
}
