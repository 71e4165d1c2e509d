import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CopyButton } from "../../common/CopyButton";
import type { DebriefStep, EndStep } from "../../generated";
import { Countdown } from "../parts/Countdown";
import { ContinueButton } from "../parts/Frame";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

const REDIRECT_S = 10;

const TITLES: Record<EndStep["outcome"], string> = {
  completed: "All done",
  lobby_timed_out: "We could not find you a team",
  screened_out: "The study ends here",
  team_broke_up: "Your team could not finish",
  withdrew: "You have withdrawn",
  abandoned: "The study went on without you",
};

export function Debriefing({ link, view, step }: StepProps<DebriefStep>) {
  return (
    <Sheet title="About this study">
      <Prose text={step.text} />
      <div class="row">
        <ContinueButton link={link} view={view}>
          Finish and get my code
        </ContinueButton>
      </div>
    </Sheet>
  );
}

export function Ending({ link, view, step }: StepProps<EndStep>) {
  return (
    <>
      <Sheet title={TITLES[step.outcome]} centred>
        <Prose text={step.text} />
        <div class="code">
          <span class="muted">Your code</span>
          <output aria-label="Your code">{step.code}</output>
          <CopyButton text={step.code}>Copy the code</CopyButton>
        </div>
        {step.redirect && (
          <Redirect
            url={step.redirect}
            to={view.participant}
            unasked={!step.debrief && !view.preview}
          />
        )}
        <p class="muted">Opening your link again in this browser shows the same code.</p>
        {view.shared_computer && (
          <button type="button" class="small" onClick={() => link.forget()}>
            Clear this computer for the next participant
          </button>
        )}
      </Sheet>
      {step.debrief && (
        <section class="card sheet">
          <h2>About this study</h2>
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
  const leaving = useSignal(unasked && !localStorage.getItem(key));
  useEffect(() => {
    localStorage.setItem(key, "yes");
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
        Hand in my code at {new URL(url).hostname}
      </a>
      {leaving.value && (
        <p class="muted">
          You will be taken there in <Countdown seconds={REDIRECT_S} />.{" "}
          <button type="button" class="small" onClick={() => (leaving.value = false)}>
            Stay here
          </button>
        </p>
      )}
    </>
  );
}
