import { useSignal } from "@preact/signals";
import type { ConsentStep } from "../../generated";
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
      <Sheet key="declined" title="You are not taking part" centred>
        <p>Nothing about you has been stored. You can close this tab.</p>
        <button type="button" onClick={() => (declined.value = false)}>
          Back to the consent form
        </button>
      </Sheet>
    );
  }
  return (
    <Sheet title="Before you begin">
      <Prose text={step.text} />
      <Problem>{request.problem}</Problem>
      <div class="row">
        <button type="button" class="primary large" onClick={agree}>
          I agree to take part
        </button>
        <button type="button" class="large" onClick={() => (declined.value = true)}>
          I do not agree
        </button>
        {view.shared_computer && (
          <button type="button" class="small" onClick={() => (returning.value = true)}>
            I began on another computer
          </button>
        )}
      </div>
    </Sheet>
  );
}
