import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../generated/words/study";
import { useRequest } from "../link/useRequest";
import type { StepProps } from "../props";
import { Problem } from "./Problem";

/** Apart from its button, so that the question outlasts a change of step. */
const asking = signal(false);

export function WithdrawButton() {
  return (
    <button type="button" class="small" onClick={() => (asking.value = true)}>
      {t("withdraw.button")}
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
        <h2 id="withdraw-title">{t("withdraw.title")}</h2>
        <p>
          {t("withdraw.erased")}{" "}
          {view.step.kind === "end" ? t("withdraw.use_code_first") : t("withdraw.get_code")}
        </p>
        {view.pays_bonus && <p>{t("withdraw.bonus")}</p>}
        <Problem>{request.problem}</Problem>
        <div class="row">
          <button type="button" class="primary" onClick={() => dialog.current?.close()}>
            {view.step.kind === "end" ? t("withdraw.keep") : t("withdraw.stay")}
          </button>
          <button type="button" class="error" onClick={() => request.send("withdraw")}>
            {t("withdraw.confirm")}
          </button>
        </div>
      </div>
    </dialog>
  );
}
