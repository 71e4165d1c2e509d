import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useRequest } from "../link/useRequest";
import type { StepProps } from "../props";
import { Problem } from "./Problem";

/** Apart from its button, so that the question outlasts a change of step. */
const asking = signal(false);

export function WithdrawButton() {
  return (
    <button type="button" class="small" onClick={() => (asking.value = true)}>
      Withdraw
    </button>
  );
}

export function WithdrawDialog(props: Omit<StepProps, "step">) {
  return asking.value && props.view.can_withdraw ? <Question {...props} /> : null;
}

function Question({ link, view }: Omit<StepProps, "step">) {
  const dialog = useRef<HTMLDialogElement>(null);
  const request = useRequest(link);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="card question"
      aria-labelledby="withdraw-title"
      onClose={() => (asking.value = false)}
    >
      <div class="stack">
        <h2 id="withdraw-title">Withdraw from this study?</h2>
        <p>
          Your answers, and whatever identifies you, will be erased. This cannot be undone.{" "}
          {view.step.kind === "end"
            ? "If you have not used your code yet, do that first."
            : "You will get a code to hand in, and cannot take part again."}
        </p>
        {view.pays_bonus && (
          <p>
            You will lose any bonus that has not been paid yet, as we will no longer know who you
            are.
          </p>
        )}
        <Problem>{request.problem}</Problem>
        <div class="row">
          <button type="button" class="primary" onClick={() => dialog.current?.close()}>
            {view.step.kind === "end" ? "Keep my data" : "Stay in the study"}
          </button>
          <button type="button" class="error" onClick={() => request.send("withdraw")}>
            Withdraw and erase my data
          </button>
        </div>
      </div>
    </dialog>
  );
}
