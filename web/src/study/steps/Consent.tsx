import { useSignal } from "@preact/signals";
import type { ConsentStep } from "../../generated";
import { useRequest } from "../link/useRequest";
import { Problem } from "../parts/Problem";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

export function Consent({ link, step }: StepProps<ConsentStep>) {
  const declined = useSignal(false);
  const request = useRequest(link);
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
        <button type="button" class="primary large" onClick={() => request.send("consent")}>
          I agree to take part
        </button>
        <button type="button" class="large" onClick={() => (declined.value = true)}>
          I do not agree
        </button>
      </div>
    </Sheet>
  );
}
