import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CopyButton } from "../../common/CopyButton";
import { browserStore } from "../../common/site";
import type { DebriefStep, EndStep } from "../../generated";
import { t } from "../../generated/words/study";
import { Timed } from "../parts/Countdown";
import { ContinueButton } from "../parts/Frame";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

const REDIRECT_S = 10;

export function Debriefing({ link, view, step }: StepProps<DebriefStep>) {
  return (
    <Sheet title={t("debrief.title")}>
      <Prose text={step.text} />
      <div class="row">
        <ContinueButton link={link} view={view}>
          {t("debrief.finish")}
        </ContinueButton>
      </div>
    </Sheet>
  );
}

export function Ending({ link, view, step }: StepProps<EndStep>) {
  return (
    <>
      <Sheet title={t(`ending.${step.outcome}.title`)} centred>
        {step.text ? <Prose text={step.text} /> : <p>{t(`ending.${step.outcome}`)}</p>}
        <div class="code">
          <span class="muted">{t("ending.code")}</span>
          <output aria-label={t("ending.code")}>{step.code}</output>
          <CopyButton text={step.code}>{t("ending.copy")}</CopyButton>
        </div>
        {step.redirect && (
          <Redirect
            url={step.redirect}
            to={view.participant}
            unasked={!step.debrief && !view.preview}
          />
        )}
        <p class="muted">{t("ending.same_code")}</p>
        {view.shared_computer && (
          <button type="button" class="small" onClick={() => link.forget()}>
            {t("ending.clear")}
          </button>
        )}
      </Sheet>
      {step.debrief && (
        <section class="card sheet">
          <h2>{t("debrief.title")}</h2>
          <Prose text={step.debrief} />
        </section>
      )}
    </>
  );
}

interface RedirectProps {
  url: string;
  to: string | null;
  /** Whether to go by itself. It does so once only, or the page could never be seen again. */
  unasked: boolean;
}

function Redirect({ url, to, unasked }: RedirectProps) {
  const key = `teamcollab.redirected.${to}`;
  const leaving = useSignal(unasked && !browserStore.getItem(key));
  useEffect(() => {
    browserStore.setItem(key, "yes");
    if (!leaving.value) return;
    const timer = setTimeout(() => {
      leaving.value = false;
      if (!document.querySelector("dialog[open]")) location.assign(url);
    }, REDIRECT_S * 1000);
    return () => clearTimeout(timer);
  }, [key, url, leaving.value]);
  return (
    <>
      <a class="button primary large" href={url}>
        {t("ending.hand_in", { host: new URL(url).hostname })}
      </a>
      {leaving.value && (
        <p class="muted">
          <Timed text={t("ending.leaving")} seconds={REDIRECT_S} />{" "}
          <button type="button" class="small" onClick={() => (leaving.value = false)}>
            {t("ending.stay")}
          </button>
        </p>
      )}
    </>
  );
}
