import { useState } from "preact/hooks";
import { Consequences, Dialog } from "../../admin/parts/Dialog";
import { Table } from "../../admin/parts/Table";
import { CopyButton } from "../../common/CopyButton";
import { counted, listed } from "../../common/format";
import type { StaffRow, VacancyRow } from "../../generated";
import type { StudyProps } from "./props";

/** The wizards and fleets on duty, and who waits for one. */
export function Staff({ study: { staff, ready }, change }: StudyProps) {
  if (!staff) return null;
  const { wizard_link, fleet_link, members, vacancies, lobby_needs } = staff;
  const command = `teamcollab fleet --team FILE.py:CLASS --link '${fleet_link}'`;
  return (
    <section class="card stack" aria-labelledby="staff-heading">
      <h2 id="staff-heading">
        Staff <span class="hint">Keep these links within your team.</span>
      </h2>
      {wizard_link && (
        <div class="row">
          <b>Wizard's link</b>
          <code class="command grow">{wizard_link}</code>
          <CopyButton text={wizard_link} label="Copy the wizard's link">
            Copy
          </CopyButton>
          <a class="button small" href={wizard_link} target="_blank" rel="noopener">
            Open
          </a>
          <NewLinkButton kind="wizard" change={change} />
        </div>
      )}
      {fleet_link && (
        <div class="row">
          <b>To run a fleet</b>
          <code class="command grow">{command}</code>
          <CopyButton text={command} label="Copy the fleet's command">
            Copy
          </CopyButton>
          <NewLinkButton kind="remote" change={change} />
        </div>
      )}
      <div role="status">
        {lobby_needs.length > 0 && (
          <p class={ready.length ? "note" : "muted"}>
            The next group needs {listed(lobby_needs)} to be free.{" "}
            {counted(ready.length, "participant")} waiting in the lobby.
          </p>
        )}
        {vacancies.map((vacancy, index) => (
          <p key={index} class={vacancy.lost ? "error" : "note"}>
            {describe(vacancy)}
          </p>
        ))}
      </div>
      {members.length === 0 ? (
        <p class="muted">Nobody is on duty.</p>
      ) : (
        <Table columns={["Name", "Kind", "Status", "With"]} aria-label="Staff on duty">
          {members.map(({ name, kind, status, groups, seats, fault }, index) => (
            <tr key={index}>
              <th scope="row" class="wraps">
                {name}
              </th>
              <td>{kind === "wizard" ? "Wizard" : `Fleet, ${counted(seats, "seat")}`}</td>
              <td class="wraps">
                {status} {fault && <div class="error">{fault}</div>}
              </td>
              <td>{groups.join(", ")}</td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}

function NewLinkButton({ kind, change }: Pick<StaffRow, "kind"> & Pick<StudyProps, "change">) {
  const [asking, setAsking] = useState(false);
  const noun = kind === "wizard" ? "wizard" : "fleet";
  return (
    <>
      <button
        type="button"
        class="small"
        aria-label={`New link for ${noun}s…`}
        onClick={() => setAsking(true)}
      >
        New link…
      </button>
      {asking && (
        <Dialog
          title={`Make a new link for ${noun}s?`}
          confirm="Make a new link"
          onConfirm={() => change("POST", `/staff/${kind}/link`)}
          onClose={() => setAsking(false)}
        >
          <Consequences
            lines={[
              `The old link stops working, and every ${noun} on duty is turned away.`,
              `A round in play loses its ${noun}, until one comes by the new link or its pause runs out.`,
            ]}
          />
        </Dialog>
      )}
    </>
  );
}

function describe({ group, round, needs, called, lost }: VacancyRow): string {
  const state = lost ? `is in round ${round}, and has lost` : `waits to play round ${round} with`;
  return `Group ${group} ${state} ${needs}. ${called ? `${called} is expected.` : "None is free."}`;
}
