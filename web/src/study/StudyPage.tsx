import { useLayoutEffect } from "preact/hooks";
import { t } from "../generated/words/study";
import { MessagePage } from "../play/screens/MessagePage";
import type { StudyLink } from "./link/StudyLink";
import { Frame } from "./parts/Frame";
import { ReturnCodeForm } from "./parts/ReturnCode";
import { WithdrawDialog } from "./parts/Withdraw";
import type { StepProps } from "./props";
import { Round } from "./round/Round";
import { Tutorial } from "./round/Tutorial";
import { Consent } from "./steps/Consent";
import { DeviceCheck } from "./steps/DeviceCheck";
import { Debriefing, Ending } from "./steps/Ending";
import { Lobby, Wait } from "./steps/Lobby";
import { Survey } from "./survey/Survey";

export function StudyPage({ link }: { link: StudyLink }) {
  const [view, refusal] = [link.view.value, link.refusal.value];
  useLayoutEffect(() => {
    if (view) document.title = view.title;
    scrollTo(0, 0);
  }, [view?.key, view?.title]);
  if (refusal?.code === "unproven" || refusal?.code === "wrong_code") {
    return (
      <main class="study">
        <ReturnCodeForm link={link} />
      </main>
    );
  }
  // Someone who is under way keeps their step on the screen while the server is busy.
  if (refusal && !(view && refusal.code === "busy")) {
    const retry = refusal.code === "replaced" ? t("refused.continue_here") : undefined;
    return (
      <MessagePage title={t(`refused.${refusal.code}.title`)} retry={retry}>
        {refusal.message}
      </MessagePage>
    );
  }
  if (!view) return <MessagePage title={t("connecting")} />;
  return (
    <>
      <Step key={view.key} link={link} view={view} step={view.step} />
      <WithdrawDialog link={link} view={view} />
    </>
  );
}

function Step({ step, ...rest }: StepProps) {
  if (step.kind === "round") return <Round key={step.token} {...rest} step={step} />;
  if (step.kind === "tutorial") return <Tutorial key={step.token} {...rest} step={step} />;
  return (
    <Frame {...rest}>
      {step.kind === "consent" && <Consent {...rest} step={step} />}
      {step.kind === "device" && <DeviceCheck {...rest} step={step} />}
      {step.kind === "survey" && <Survey {...rest} step={step} />}
      {step.kind === "lobby" && <Lobby {...rest} step={step} />}
      {step.kind === "wait" && <Wait {...rest} step={step} />}
      {step.kind === "debrief" && <Debriefing {...rest} step={step} />}
      {step.kind === "end" && <Ending key={step.outcome} {...rest} step={step} />}
    </Frame>
  );
}
