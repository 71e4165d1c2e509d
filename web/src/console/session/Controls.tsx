import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { Consequences, Dialog } from "../../admin/parts/Dialog";
import { useTask } from "../../admin/server/useTask";
import { clock, TICKS_PER_SECOND } from "../../common/format";
import { MAX_UTTERANCE_CHARACTERS, type SessionInfo } from "../../generated";
import type { SessionProps } from "./props";

/** A study lifts its own holds. */
export const LIFTED_BY_RESUME = ["experimenter", "recovery", "disk"];

export function ClockControls({ session, change }: SessionProps) {
  const [confirming, setConfirming] = useState(false);
  const task = useTask();
  const isPaused = session.holds.some((hold) => LIFTED_BY_RESUME.includes(hold));
  return (
    <>
      <button
        type="button"
        class={isPaused ? "primary" : undefined}
        disabled={session.status === "waiting"}
        onClick={() => task.run(() => change("POST", isPaused ? "resume" : "pause"))}
      >
        {isPaused ? "Resume" : "Pause"}
      </button>
      <button type="button" class="error" onClick={() => setConfirming(true)}>
        End…
      </button>
      <Alert>{task.problem}</Alert>
      {confirming && (
        <Dialog
          title="End this session?"
          confirm="End the session"
          onConfirm={() => change("POST", "end")}
          onClose={() => setConfirming(false)}
        >
          <Consequences lines={ofEnding(session)} />
        </Dialog>
      )}
    </>
  );
}

function ofEnding({ status, tick, study }: SessionInfo): string[] {
  const lines = [
    status === "waiting"
      ? "It ends before it has begun, and its links can no longer be played."
      : `It stops for everyone at ${clock(tick / TICKS_PER_SECOND)}, and is scored as it stands.`,
  ];
  if (study?.tutorial) {
    lines.push("This is a participant's tutorial. They get a new one, for the skills still to do.");
  } else if (study) {
    lines.push(
      `It counts as round ${study.round} of this group in ${study.name}, and is not played again. Those who are playing go on to their next step.`,
      "Anyone who has not taken their seat may end with the outcome “abandoned”.",
    );
  }
  return [...lines, "The recording is kept."];
}

export function Announce({ change }: SessionProps) {
  const [text, setText] = useState("");
  const [sent, setSent] = useState("");
  const task = useTask();
  const submit = (event: Event) => {
    event.preventDefault();
    task.run(async () => {
      await change("POST", "announce", { text: text.trim() });
      setSent(text.trim());
      setText((now) => (now === text ? "" : now));
    });
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        aria-label="Announcement"
        placeholder="Tell every player, wherever they are"
        maxLength={MAX_UTTERANCE_CHARACTERS}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" disabled={!text.trim()}>
        Announce
      </button>
      <Alert>{task.problem}</Alert>
      <p class="hint wraps announced" role="status">
        {sent && `Last announced: ${sent}`}
      </p>
    </form>
  );
}
