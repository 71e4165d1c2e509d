import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { Consequences, Dialog } from "../../admin/parts/Dialog";
import { call, request } from "../../admin/server/api";
import { download } from "../../admin/server/download";
import { useTask } from "../../admin/server/useTask";
import type { Preview, StudyBrief } from "../../generated";
import { type StudyProps, studyPath } from "./props";

export function PreviewButton({ study }: { study: StudyBrief }) {
  const [asking, setAsking] = useState(false);
  const [condition, setCondition] = useState(study.conditions[0] ?? null);
  const preview = async () => {
    const { url } = await call<Preview>("POST", `${studyPath(study.name)}/preview`, { condition });
    if (!open(url)) throw new Error(`The browser would not open a tab. Open this yourself: ${url}`);
  };
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Preview…
      </button>
      {asking && (
        <Dialog
          title="Preview the study"
          confirm="Open the preview"
          onConfirm={preview}
          onClose={() => setAsking(false)}
        >
          <p>
            You go through it as a participant, in a new tab, with AI in the other seats. You can
            skip any step. Nothing of it is counted or exported.
            {study.staff &&
              " A wizard or a fleet takes part if one is free, and otherwise a built-in controller stands in."}
          </p>
          <label class="field">
            Condition
            <select
              value={condition ?? ""}
              onChange={(event) => setCondition(event.currentTarget.value)}
            >
              {study.conditions.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        </Dialog>
      )}
    </>
  );
}

export function ReportButton({ study: { name } }: { study: StudyBrief }) {
  const task = useTask();
  const report = async () => {
    // A browser opens a tab only straight after a click, and a report may take minutes.
    const tab = open();
    if (tab) {
      tab.document.title = `Report of ${name}`;
      tab.document.body.textContent = `Making the report of ${name}. Keep the console open meanwhile.`;
    }
    try {
      const response = await request(`${studyPath(name)}/report`, { method: "POST" });
      const { url }: Preview = await response.json();
      const address = new URL(url, location.href);
      if (!tab) throw new Error(`The browser would not open a tab. Open this yourself: ${address}`);
      if (!tab.closed) tab.location.replace(address);
    } catch (error) {
      tab?.close();
      throw error;
    }
  };
  return (
    <>
      <button type="button" aria-disabled={task.busy} onClick={() => task.run(report)}>
        {task.busy ? "Reporting…" : "Report"}
      </button>
      <Alert>{task.problem}</Alert>
    </>
  );
}

export function ExportButton({ study: { name } }: { study: StudyBrief }) {
  const [asking, setAsking] = useState(false);
  const [identities, setIdentities] = useState(false);
  const save = () => download(`${studyPath(name)}/export?identities=${identities}`, `${name}.zip`);
  return (
    <>
      <button type="button" class="primary" onClick={() => setAsking(true)}>
        Export…
      </button>
      {asking && (
        <Dialog
          title="Export the data"
          confirm="Download"
          onConfirm={save}
          onClose={() => setAsking(false)}
        >
          <p>A zip file of CSV tables with their codebook. The study goes on meanwhile.</p>
          <label>
            <input
              type="checkbox"
              checked={identities}
              onChange={() => setIdentities(!identities)}
            />{" "}
            Add the recruitment ids and the bonus list. They identify people.
          </label>
        </Dialog>
      )}
    </>
  );
}

interface ExcludeProps extends Pick<StudyProps, "change"> {
  route: string;
  whom: string;
  effects: string[];
}

export function ExcludeButton({ change, route, whom, effects }: ExcludeProps) {
  const [asking, setAsking] = useState(false);
  const [reason, setReason] = useState("");
  const exclude = () => change("POST", `${route}/exclude`, reason.trim() ? { reason } : {});
  return (
    <>
      <button
        type="button"
        class="small"
        aria-label={`Exclude ${whom}`}
        onClick={() => setAsking(true)}
      >
        Exclude…
      </button>
      {asking && (
        <Dialog
          title={`Exclude ${whom}?`}
          confirm="Exclude"
          onConfirm={exclude}
          onClose={() => setAsking(false)}
        >
          <Consequences lines={effects} />
          <label class="field">
            Reason, kept with the data
            <input
              value={reason}
              maxLength={200}
              onInput={(event) => setReason(event.currentTarget.value)}
            />
          </label>
        </Dialog>
      )}
    </>
  );
}
