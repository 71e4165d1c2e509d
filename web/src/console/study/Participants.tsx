import { useState } from "preact/hooks";
import { Consequences, Dialog } from "../../admin/parts/Dialog";
import { PAGE, Pager } from "../../admin/parts/Pager";
import { Table } from "../../admin/parts/Table";
import type { ParticipantRow } from "../../generated";
import { ExcludeButton } from "./Actions";
import { ofExcluding, ofWithdrawing } from "./consequences";
import { type StudyProps, spaced } from "./props";
import { ReturnLinkButton } from "./ReturnLink";

const CONSENTED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Participants(props: StudyProps) {
  const [offset, setOffset] = useState(0);
  const [sought, setSought] = useState("");
  const { participants } = props.study;
  const found = participants
    .filter(({ id, recruitment_id }) =>
      `${id} ${recruitment_id ?? ""}`
        .toLowerCase()
        .includes(sought.normalize("NFKC").trim().toLowerCase()),
    )
    .sort((a, b) => b.consented_at.localeCompare(a.consented_at));
  return (
    <section class="card stack" aria-labelledby="participants-heading">
      <div class="row">
        <h2 id="participants-heading" class="grow">
          Participants
        </h2>
        <Pager offset={offset} total={found.length} onChange={setOffset} />
        <input
          type="search"
          aria-label="Find a participant"
          placeholder="Find an id"
          value={sought}
          onInput={(event) => {
            setSought(event.currentTarget.value);
            setOffset(0);
          }}
        />
      </div>
      {found.length === 0 ? (
        <p class="muted">
          {participants.length ? "No id holds that." : "Nobody has consented yet."}
        </p>
      ) : (
        <Table
          columns={["Participant", "Recruitment id", "Consented", "Group", "Progress", "Actions"]}
        >
          {found.slice(offset, offset + PAGE).map((person) => (
            <Row key={person.id} {...props} person={person} />
          ))}
        </Table>
      )}
    </section>
  );
}

function Row({ study, change, person }: StudyProps & { person: ParticipantRow }) {
  const { id, recruitment_id, consented_at, step, connected, outcome, reason, excluded } = person;
  const [erasing, setErasing] = useState(false);
  const route = `/participants/${id}`;
  const title = study.funnel.find((row) => row.step === step)?.title ?? step;
  return (
    <tr>
      <th scope="row">{id}</th>
      <td class="wraps">{recruitment_id}</td>
      <td>{CONSENTED.format(new Date(consented_at))}</td>
      <td>{study.groups.find((group) => group.id === person.group)?.number}</td>
      <td class="wraps">
        {outcome ? <b>{spaced(outcome)}</b> : title}{" "}
        {!outcome && !connected && <span class="tag status status-interrupted">away</span>}
        {reason && <div class="hint">{reason}</div>}
        {excluded && <div class="hint">Excluded: {excluded}</div>}
      </td>
      <td>
        <div class="row">
          <ReturnLinkButton study={study} person={person} />
          {!excluded && (
            <ExcludeButton
              change={change}
              route={route}
              whom={id}
              effects={ofExcluding(study, person)}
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
            <Consequences lines={ofWithdrawing(study, person)} />
          </Dialog>
        )}
      </td>
    </tr>
  );
}
