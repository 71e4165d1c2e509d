import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { DownloadButton } from "../../admin/parts/DownloadButton";
import { describeTeam } from "../../admin/parts/Holder";
import { PAGE, Pager } from "../../admin/parts/Pager";
import { describeMeasures, ENDINGS, reportOf } from "../../admin/parts/results";
import { isOver, StatusTag } from "../../admin/parts/StatusTag";
import { StudyTags } from "../../admin/parts/StudyTags";
import { describeSettings } from "../../admin/parts/settings";
import { Table } from "../../admin/parts/Table";
import { usePolled } from "../../admin/server/usePolled";
import { clock, counted, listed, TICKS_PER_SECOND } from "../../common/format";
import { onSite } from "../../common/site";
import type { ControllerError, SessionInfo, Sessions } from "../../generated";

const COLUMNS = ["Session", "Status", "Time", "Team", "Settings", "Notes", "Recording"];
const CREATED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Outlasts the page, so that coming back from a session finds the same list. */
const sought = signal("");

export function SessionList() {
  const [offset, setOffset] = useState(0);
  const q = sought.value.trim();
  const query = new URLSearchParams({ limit: `${PAGE}`, offset: `${offset}`, q });
  const { value, problem } = usePolled<Sessions>(`/api/sessions?${query}`);
  const total = value?.total ?? 0;
  return (
    <section class="card stack" aria-labelledby="sessions-heading">
      <div class="row">
        <h2 id="sessions-heading" class="grow">
          Sessions
        </h2>
        <Pager offset={offset} total={total} onChange={setOffset} />
        <input
          type="search"
          class="session-search"
          aria-label="Find a session"
          placeholder="Find: bayes, group 3, chat: free…"
          maxLength={200}
          value={sought.value}
          onInput={(event) => {
            sought.value = event.currentTarget.value;
            setOffset(0);
          }}
        />
      </div>
      <Alert>{problem && `${problem} The list may be out of date; trying again.`}</Alert>
      {value?.total === 0 && (
        <p class="muted">
          {q
            ? "No session has all of those words."
            : "None yet. Every session is recorded, and will be listed here."}
        </p>
      )}
      {total > 0 && (
        <Table class="sessions" columns={COLUMNS}>
          {value?.sessions.map((session) => (
            <Row key={session.id} session={session} />
          ))}
        </Table>
      )}
    </section>
  );
}

function Row({ session }: { session: SessionInfo }) {
  const { id, status, seats } = session;
  return (
    <tr>
      <th scope="row" class="wraps">
        <a href={`#session=${id}`}>{session.scenario}</a>
        <div class="hint" title={id}>
          {CREATED.format(new Date(session.created_at))}
        </div>
        <StudyTags study={session.study} />
      </th>
      <td>
        <StatusTag session={session} />
      </td>
      <td>
        {clock(session.tick / TICKS_PER_SECOND)} / {clock(session.duration_s)}
      </td>
      <td class="wraps">{describeTeam(seats)}</td>
      <td class="wraps hint">{describeSettings(session)}</td>
      <td class="wraps">
        <Notes session={session} />
      </td>
      <td>
        <div class="row">
          <a class="button small" href={onSite(`/replay#session=${id}`)}>
            {isOver(status) ? "Replay" : "Watch"}
          </a>
          <DownloadButton session={id} small />
        </div>
      </td>
    </tr>
  );
}

function Outcome({ session: { result, measure_labels } }: { session: SessionInfo }) {
  if (!result) return null;
  const measures = describeMeasures(result.measures, measure_labels);
  return (
    <>
      Score {result.team_score.toFixed(2)}, {reportOf(result, measure_labels).brief}
      {measures && <div class="hint">{measures}</div>}
      {result.ended_by === "complete" && <div class="hint">{ENDINGS.complete}</div>}
      {result.failure && (
        <div class="error">
          {ENDINGS.error}: {result.failure}
        </div>
      )}
    </>
  );
}

function Faults({ faults, name }: { faults: ControllerError[]; name: string }) {
  const last = faults.at(-1);
  if (!last) return null;
  return (
    <div class="error clamped" title={last.message}>
      {counted(faults.length, name)}. {last.robot} ({last.controller}): {last.message}
    </div>
  );
}

function Notes({ session }: { session: SessionInfo }) {
  const { status, seats, errors, warnings, fault } = session;
  const isWaiting = status === "waiting";
  const missing = seats
    .filter(({ presence, ready }) => presence !== "connected" || (isWaiting && !ready))
    .map(({ robot }) => robot);
  return (
    <>
      <Outcome session={session} />
      {!isOver(status) && missing.length > 0 && (
        <div class={isWaiting ? undefined : "error"}>
          {isWaiting ? "Waiting for" : "Not connected:"} {listed(missing)}
        </div>
      )}
      <Faults faults={errors} name="controller error" />
      <Faults faults={warnings} name="warning" />
      {fault && <div class="error">{fault}</div>}
    </>
  );
}
