import { useSignal } from "@preact/signals";
import type { ConsentStep } from "../../generated";
import { t } from "../../generated/words/study";
import { useRequest } from "../link/useRequest";
import { Problem } from "../parts/Problem";
import { Prose } from "../parts/Prose";
import { ReturnCodeForm } from "../parts/ReturnCode";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

export function Consent({ link, view, step }: StepProps<ConsentStep>) {
  const declined = useSignal(false);
  const returning = useSignal(false);
  const request = useRequest(link);
  const agree = async () => {
    // Another tab may have consented with this id meanwhile. Connecting again settles who this is.
    if (!request.busy && !(await request.send("consent"))) link.reconnect();
  };
  if (returning.value) return <ReturnCodeForm link={link} />;
  if (declined.value) {
    return (
      <Sheet key="declined" title={t("consent.declined.title")} centred>
        <p>{t("consent.declined")}</p>
        <button type="button" onClick={() => (declined.value = false)}>
          {t("consent.back")}
        </button>
      </Sheet>
    );
  }
  return (
    <Sheet title={t("consent.title")}>
      <Prose text={step.text} />
      <Problem>{request.problem}</Problem>
      <div class="row">
        <button type="button" class="primary large" onClick={agree}>
          {t("consent.agree")}
        </button>
        <button type="button" class="large" onClick={() => (declined.value = true)}>
          {t("consent.decline")}
        </button>
        {view.shared_computer && (
          <button type="button" class="small" onClick={() => (returning.value = true)}>
            {t("consent.began_elsewhere")}
          </button>
        )}
      </div>
    </Sheet>
  );
}
