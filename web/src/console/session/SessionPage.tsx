import { Alert } from "../../admin/parts/Alert";
import { ControllerFault } from "../../admin/parts/ControllerFault";
import { DownloadButton } from "../../admin/parts/DownloadButton";
import { ResultSummary } from "../../admin/parts/ResultSummary";
import { isOver, StatusTag } from "../../admin/parts/StatusTag";
import { StudyTags } from "../../admin/parts/StudyTags";
import { call, sessionPath } from "../../admin/server/api";
import type { Offer } from "../../admin/server/offer";
import { usePolled } from "../../admin/server/usePolled";
import { clock, counted, TICKS_PER_SECOND } from "../../common/format";
import { onSite } from "../../common/site";
import type { SessionInfo } from "../../generated";
import { Announce, ClockControls, LIFTED_BY_RESUME } from "./Controls";
import { LiveView } from "./LiveView";
import type { SessionProps } from "./props";
import { Seats } from "./Seats";
import { Settings } from "./Settings";
import { useCast } from "./useCast";
import { Vacancies } from "./Vacancies";

export function SessionPage({ offer, id }: { offer: Offer; id: string }) {
  const { value: session, problem, replace } = usePolled<SessionInfo>(sessionPath(id));
  const cast = useCast(offer, session);
  if (!session) {
    return (
      <div class="stack">
        <h1>Session</h1>
        {problem ? <Alert>{problem}</Alert> : <p class="muted">Loading…</p>}
        <a href={onSite("/#")}>All sessions</a>
      </div>
    );
  }
  const change: SessionProps["change"] = async (method, route, body) =>
    replace(await call(method, `${sessionPath(id)}/${route}`, body));
  const props = { offer, session, cast, change };
  const isLive = !isOver(session.status);
  return (
    <div class="stack">
      <Heading {...props} />
      <Alert>{problem && `${problem} This page may be out of date; trying again.`}</Alert>
      <Alert>{session.fault && `The server stopped the clock: ${session.fault}`}</Alert>
      <Holds holds={session.holds} />
      {session.errors.map((fault) => (
        <ControllerFault key={`${fault.tick} ${fault.robot}`} fault={fault} stopped />
      ))}
      {session.warnings.map((fault) => (
        <ControllerFault key={fault.robot} fault={fault} stopped={false} />
      ))}
      <div class="columns session-columns">
        <div class="stack">
          {session.result && (
            <section class="card stack" aria-labelledby="result-heading">
              <h2 id="result-heading">Result</h2>
              <ResultSummary
                result={session.result}
                labels={session.measure_labels}
                brokeUp={session.broke_up}
              />
            </section>
          )}
          <section class="card stack" aria-labelledby="seats-heading">
            <h2 id="seats-heading">Seats</h2>
            <Seats {...props} />
            {isLive && <Announce {...props} />}
          </section>
        </div>
        <div class="stack">
          {isLive && <Vacancies {...props} />}
          <LiveView session={id} />
          <Settings {...props} />
        </div>
      </div>
    </div>
  );
}

function Holds({ holds }: Pick<SessionInfo, "holds">) {
  const others = holds.filter((hold) => !LIFTED_BY_RESUME.includes(hold));
  return (
    <>
      {holds.includes("recovery") && (
        <p class="note">
          Rebuilt after a restart. It goes on when every player is back, or when you resume it.
        </p>
      )}
      {others.length > 0 && <p class="note">Paused by the study: {others.join(", ")}.</p>}
    </>
  );
}

function Heading(props: SessionProps) {
  const { id, scenario, status, tick, duration_s, seed, hide_seats, hide_scenario, epoch } =
    props.session;
  return (
    <div class="row">
      <div class="grow">
        <div class="row">
          <h1 class="wraps">{scenario}</h1>
          <span role="status">
            <StatusTag session={props.session} />
          </span>
          <span class="session-clock">
            {clock(tick / TICKS_PER_SECOND)} <span class="muted">/ {clock(duration_s)}</span>
          </span>
        </div>
        <p class="hint wraps">
          {id} · task {props.session.task} · seed {seed}
          {epoch > 0 && ` · recovered ${counted(epoch, "time")}`}
          {hide_seats && " · holders hidden from players"}
          {hide_scenario && " · name hidden from players"}
        </p>
        <StudyTags study={props.session.study} />
      </div>
      {!isOver(status) && <ClockControls {...props} />}
      <a
        class={isOver(status) ? "button primary" : "button"}
        href={onSite(`/replay#session=${id}`)}
      >
        {isOver(status) ? "Replay" : "Watch in the viewer"}
      </a>
      <DownloadButton session={id} />
    </div>
  );
}
