import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { call } from "../../admin/server/api";
import { usePolled } from "../../admin/server/usePolled";
import { useTask } from "../../admin/server/useTask";
import { CopyButton } from "../../common/CopyButton";
import { counted } from "../../common/format";
import { onSite } from "../../common/site";
import type { StudyBrief } from "../../generated";
import { ExportButton, PreviewButton, ReportButton } from "./Actions";
import { Cells, Funnel, Outcomes } from "./Counts";
import { Groups } from "./Groups";
import { Lab } from "./Lab";
import { Participants } from "./Participants";
import { type StudyProps, studyPath } from "./props";
import { Staff } from "./Staff";
import { Intake } from "./StudyList";
import { Troubles } from "./Troubles";

const BRIEF = "?brief=true";

export function StudyPage({ name }: { name: string }) {
  const { value: study, problem, replace } = usePolled<StudyBrief>(studyPath(name) + BRIEF);
  const [changes, setChanges] = useState(0);
  if (!study) {
    return (
      <div class="stack">
        <h1>Study</h1>
        {problem ? <Alert>{problem}</Alert> : <p class="muted">Loading…</p>}
        <a href={onSite("/#")}>All studies</a>
      </div>
    );
  }
  const change: StudyProps["change"] = async (method, route, body) => {
    replace(await call(method, studyPath(name) + route + BRIEF, body));
    setChanges((count) => count + 1);
  };
  const props = { study, change, changes };
  return (
    <div class="stack">
      <Heading {...props} />
      <Alert>{problem && `${problem} This page may be out of date; trying again.`}</Alert>
      <Alert>{study.fault}</Alert>
      <Troubles study={study} />
      <div class="card row">
        <b>Link to post</b>
        <code class="command grow">{study.link}</code>
        <CopyButton text={study.link}>Copy the link</CopyButton>
      </div>
      <Staff {...props} />
      <div class="columns">
        <Funnel study={study} />
        <div class="stack">
          <Cells study={study} />
          <Outcomes study={study} />
        </div>
      </div>
      <Lab {...props} />
      <Groups {...props} />
      <Participants {...props} />
    </div>
  );
}

function Heading({ study, change }: StudyProps) {
  const task = useTask();
  const { name, title, open, design, rounds, consented, active, completed } = study;
  return (
    <div class="row">
      <div class="grow">
        <div class="row">
          <h1 class="wraps">{name}</h1>
          <span role="status">
            <Intake study={study} />
          </span>
        </div>
        <p class="hint wraps">
          {title} · {design === "mixed" ? "mixed design" : `${design} groups`} ·{" "}
          {counted(rounds, "round")} · {consented} consented, {active} under way, {completed}{" "}
          completed
        </p>
      </div>
      <button type="button" onClick={() => task.run(() => change("PATCH", "", { open: !open }))}>
        {open ? "Close to newcomers" : "Open to newcomers"}
      </button>
      <PreviewButton study={study} />
      <ReportButton study={study} />
      <ExportButton study={study} />
      <Alert>{task.problem}</Alert>
    </div>
  );
}
