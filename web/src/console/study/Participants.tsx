import { useState } from "preact/hooks";
import { Consequences, Dialog } from "../../admin/parts/Dialog";
import { Table } from "../../admin/parts/Table";
import type { ListedGroup, ParticipantList, ParticipantRow } from "../../generated";
import { ExcludeButton } from "./Actions";
import { ofExcluding, ofWithdrawing } from "./consequences";
import { type StudyProps, spaced } from "./props";
import { ReturnLinkButton } from "./ReturnLink";
import { useListing } from "./useListing";

const CONSENTED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Participants(props: StudyProps) {
  const [typed, setTyped] = useState("");
  const sought = typed.trim();
  const { list, underWay, controls } = useListing<ParticipantList>(props, "participants", sought);
  return (
    <section class="card stack" aria-labelledby="participants-heading">
      <div class="row">
        <h2 id="participants-heading" class="grow">
          Participants
        </h2>
        {controls}
        <input
          type="search"
          aria-label="Find a participant"
          placeholder="Find an id"
          maxLength={200}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {list?.total === 0 && <p class="muted">{whyNobody(sought, underWay)}</p>}
      {list && list.total > 0 && (
        <Table
          columns={["Participant", "Recruitment id", "Consented", "Group", "Progress", "Actions"]}
        >
          {list.participants.map((person) => (
            <Row
              key={person.id}
              {...props}
              person={person}
              group={list.groups.find(({ id }) => id === person.group)}
            />
          ))}
        </Table>
      )}
    </section>
  );
}

function whyNobody(sought: string, underWay: boolean): string {
  if (sought) return underWay ? "Nobody under way has that in their id." : "No id holds that.";
  return underWay ? "Nobody is under way." : "Nobody has consented yet.";
}

interface RowProps extends StudyProps {
  person: ParticipantRow;
  group: ListedGroup | undefined;
}

function Row({ study, change, person, group }: RowProps) {
  const { id, recruitment_id, consented_at, step, connected, outcome, reason, excluded } = person;
  const [erasing, setErasing] = useState(false);
  const route = `/participants/${id}`;
  const title = study.funnel.find((row) => row.step === step)?.title ?? step;
  return (
    <tr>
      <th scope="row">{id}</th>
      <td class="wraps">{recruitment_id}</td>
      <td>{CONSENTED.format(new Date(consented_at))}</td>
      <td>{group?.number}</td>
      <td>
        {outcome ? <b>{spaced(outcome)}</b> : <span class="wraps">{title}</span>}{" "}
        {!outcome && !connected && <span class="tag status status-interrupted">away</span>}
        {reason && <div class="hint wraps">{reason}</div>}
        {excluded && <div class="hint wraps">Excluded: {excluded}</div>}
      </td>
      <td>
        <div class="row">
          <ReturnLinkButton study={study} person={person} />
          {!excluded && (
            <ExcludeButton
              change={change}
              route={route}
              whom={id}
              effects={ofExcluding(person, group)}
            />
          )}
          {outcome !== "withdrew" && (
            <button
              type="button"
              class="small"
              aria-label={`Withdraw ${id}`}
              onClick={() => setErasing(true)}
            >
              Withdraw…
            </button>
          )}
        </div>
        {erasing && (
          <Dialog
            title={`Withdraw ${id}?`}
            confirm="Erase their data"
            onConfirm={() => change("POST", `${route}/withdraw`)}
            onClose={() => setErasing(false)}
          >
            <Consequences lines={ofWithdrawing(person, group)} />
          </Dialog>
        )}
      </td>
    </tr>
  );
}
