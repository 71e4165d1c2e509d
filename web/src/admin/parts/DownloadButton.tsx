import { sessionPath } from "../server/api";
import { download } from "../server/download";
import { useTask } from "../server/useTask";
import { Alert } from "./Alert";

export function DownloadButton({ session, small }: { session: string; small?: boolean }) {
  const task = useTask();
  return (
    <>
      <button
        type="button"
        class={small ? "small" : undefined}
        aria-label={`Download the recording of ${session}`}
        aria-busy={task.busy}
        onClick={() =>
          task.run(() => download(`${sessionPath(session)}/recording`, `${session}.jsonl`))
        }
      >
        Download
      </button>
      <Alert>{task.problem}</Alert>
    </>
  );
}
