import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { SURVEY_PLACE, type SurveyAnswer, type SurveyStep } from "../../generated";
import { t } from "../../generated/words/study";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import type { Answers } from "./model";
import { Preface } from "./Preface";

/** What the server had when the page opened, overlaid with what has been posted to it since. */
function answersSoFar({ link, view, step }: StepProps<SurveyStep>): Answers {
  const posted = [...(link.outbox.value?.latest.values() ?? [])]
    .flatMap(({ event, payload }) => (event === "answer" ? (payload as SurveyAnswer) : []))
    .filter((answer) => answer.step === view.key)
    .map(({ question, value }) => [question, value]);
  const answers = Object.entries({ ...step.answers, ...Object.fromEntries(posted) });
  return Object.fromEntries(answers.filter(([, value]) => value !== null));
}

export function Survey(props: StepProps<SurveyStep>) {
  const { link, view, step } = props;
  const outbox = link.outbox.value;
  const element = useRef<HTMLDivElement>(null);
  const state = useSignal<"loading" | "open" | "failed" | "done">("loading");
  const onAnswer = (question: string, value: unknown) =>
    link.post("answer", { step: view.key, question, value }, `answer ${view.key} ${question}`);
  // A picture that an outage broke never loads by itself, so the form is drawn again after one.
  const lostPicture = useRef(false);
  const drawings = useSignal(0);
  useEffect(() => {
    if (link.connected.value && lostPicture.current && state.value === "open") drawings.value++;
  }, [link.connected.value]);
  useEffect(() => {
    lostPicture.current = false;
    let remove = () => {};
    import("./form")
      .then(async ({ showForm, fetchTranslations }) => {
        if (step.survey.locale) await fetchTranslations();
        if (!element.current) return;
        state.value = "open";
        remove = showForm(element.current, {
          questions: step.survey,
          answers: answersSoFar(props),
          variables: step.variables,
          onAnswer,
          onDone: () => {
            state.value = "done";
            link.post("next", { step: view.key });
          },
        });
        element.current.focus({ preventScroll: true });
      })
      .catch(() => (state.value = "failed"));
    return () => remove();
  }, [drawings.value]);

  const refused = state.value === "done" && !outbox?.holds("next") && outbox?.refusals.value.next;
  const tryAgain = () => {
    // With no place stored, the form opens at the first page that lacks an answer.
    if (refused) onAnswer(SURVEY_PLACE, null);
    location.reload();
  };
  return (
    <>
      {state.value === "open" && <Preface step={step} />}
      <div
        class="survey"
        ref={element}
        tabIndex={-1}
        onErrorCapture={() => (lostPicture.current = true)}
      />
      {state.value === "loading" && <Sheet title={t("survey.loading")} centred />}
      {state.value === "done" && !refused && <Sheet title={t("survey.saving")} centred />}
      {(state.value === "failed" || refused) && (
        <Sheet title={refused ? t("survey.refused") : t("survey.failed")} centred>
          <button type="button" class="primary large" onClick={tryAgain}>
            {refused ? t("survey.back") : t("survey.retry")}
          </button>
        </Sheet>
      )}
    </>
  );
}
