import type { QuizView, SurveyStep } from "../../generated";
import { t } from "../../generated/words/study";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";

/** What stands above a form: the researcher's text, and how a quiz has gone so far. */
export function Preface({ step: { text, quiz } }: { step: SurveyStep }) {
  if (!quiz) {
    if (!text) return null;
    return (
      <section class="card sheet">
        <Prose text={text} />
      </section>
    );
  }
  const again = quiz.missed.length > 0;
  return (
    <Sheet title={t(again ? "quiz.missed.title" : "quiz.title")}>
      {again && <Missed quiz={quiz} />}
      {text && <Prose text={text} />}
      <p class="muted">
        {quiz.screens_out && `${t("quiz.screens_out")} `}
        {t(again ? "quiz.attempts_left" : "quiz.attempts", { count: quiz.attempts_left })}
      </p>
    </Sheet>
  );
}

function Missed({ quiz: { missed } }: { quiz: QuizView }) {
  return (
    <div class="missed" role="alert">
      <p>{t("quiz.missed", { count: missed.length })}</p>
      <ul>
        {missed.map(({ question, hint }) => (
          <li key={question}>
            <strong>{question}</strong> {hint}
          </li>
        ))}
      </ul>
    </div>
  );
}
