import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { SurveyAnswer, SurveyStep } from "../../generated";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import type { Answers } from "./form";

/** What the server has, overlaid with what is still on its way there. */
function answersSoFar({ link, view, step }: StepProps<SurveyStep>): Answers {
  const unsent = (link.outbox.value?.letters.value ?? [])
    .flatMap(({ event, payload }) => (event === "answer" ? (payload as SurveyAnswer) : []))
    .filter((answer) => answer.step === view.key)
    .map(({ question, value }) => [question, value]);
  const answers = Object.entries({ ...step.answers, ...Object.fromEntries(unsent) });
  return Object.fromEntries(answers.filter(([, value]) => value !== null));
}

export function Survey(props: StepProps<SurveyStep>) {
  const { link, view, step } = props;
  const outbox = link.outbox.value;
  const element = useRef<HTMLDivElement>(null);
  const state = useSignal<"loading" | "open" | "failed" | "done">("loading");
  useEffect(() => {
    let remove = () => {};
    import("./form")
      .then(async ({ showForm, fetchTranslations }) => {
        if (step.survey.locale) await fetchTranslations();
        if (!element.current) return;
        remove = showForm(element.current, {
          questions: step.survey,
          answers: answersSoFar(props),
          onAnswer: (question, value) =>
            link.post(
              "answer",
              { step: view.key, question, value },
              `answer ${view.key} ${question}`,
            ),
          onDone: () => {
            state.value = "done";
            link.post("next", { step: view.key });
          },
        });
        state.value = "open";
        element.current.focus({ preventScroll: true });
      })
      .catch(() => (state.value = "failed"));
    return () => remove();
  }, []);

  const refused = state.value === "done" && !outbox?.holds("next") && outbox?.refusals.value.next;
  return (
    <>
      <div class="survey" ref={element} tabIndex={-1} />
      {state.value === "loading" && <Sheet title="Loading the questions…" centred />}
      {state.value === "done" && !refused && <Sheet title="Saving your answers…" centred />}
      {(state.value === "failed" || refused) && (
        <Sheet
          title={refused ? "Some answers need another look" : "The questions did not load"}
          centred
        >
          <button type="button" class="primary large" onClick={() => location.reload()}>
            {refused ? "Back to the questions" : "Try again"}
          </button>
        </Sheet>
      )}
    </>
  );
}
