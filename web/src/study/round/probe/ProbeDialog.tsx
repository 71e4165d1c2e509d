import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { RobotBadge } from "../../../common/RobotBadge";
import type { ProbeQuestionView, ProbeReply, ProbeView } from "../../../generated";
import { t } from "../../../generated/words/study";
import { Timed } from "../../parts/Countdown";
import { Field, type Value } from "./Field";

/** A click that was meant for the map must not become an answer. */
const SETTLE_MS = 500;

interface Props {
  probe: ProbeView;
  isOver: boolean;
  /** A reply replaces any unsent one with the same subject. */
  onReply: (reply: ProbeReply, subject: string) => void;
}

/** Being modal, it takes the focus, which releases the driving keys. */
export function ProbeDialog({ probe, isOver, onReply }: Props) {
  const { id, questions } = probe;
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const pressedHere = useRef(new Set<string>());
  const settled = useSignal(false);
  const given = useSignal<Record<string, Value>>({});
  const open = () => {
    if (!dialog.current?.isConnected) return;
    dialog.current.showModal();
    heading.current?.focus();
  };
  useLayoutEffect(() => {
    open();
    // Closing gives the focus back, to a message that was half typed, say.
    const opened = dialog.current;
    return () => opened?.close();
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => (settled.value = true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [settled]);

  /** A key that has been down since the game neither answers nor scrolls. */
  const guard = (event: KeyboardEvent) => {
    if (!event.repeat) pressedHere.current.add(event.code);
    else if (!pressedHere.current.has(event.code)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // A slider's first value is seldom its last, so it cannot close the probe as a button does.
  const hasSlider = questions.some((question) => question.slider);
  const answer = (name: string, value: Value) => {
    given.value = { ...given.value, [name]: value };
    onReply({ id, answers: { [name]: value }, done: !hasSlider }, name);
  };
  const answers = { ...probe.answers, ...given.value };
  const progress = { done: Object.keys(answers).length, total: questions.length };
  const isTable = questions.length > 3;
  return (
    <dialog
      ref={dialog}
      class={`card probe ${isTable ? "as-table" : ""}`}
      aria-labelledby="probe-title"
      onClose={open}
      onCancel={(event) => event.preventDefault()}
      onKeyDownCapture={guard}
    >
      <div class="title">
        <h2 id="probe-title" ref={heading} tabIndex={-1}>
          {t("probe.title", { count: questions.length })}
        </h2>
        <p class="muted">
          <Timed text={t("probe.time_left")} seconds={probe.seconds_left} />
        </p>
      </div>
      {probe.heard && (
        <blockquote>
          <RobotBadge name={probe.heard.robot} /> <p>{probe.heard.text}</p>
        </blockquote>
      )}
      <div class="items">
        {probe.text && <p>{probe.text}</p>}
        {runsOf(questions, isTable).map((run) => (
          <fieldset key={run[0]?.name} disabled={!settled.value}>
            {isTable && <Ends question={run[0]} />}
            {run.map((question) => (
              <div key={question.name} class="item">
                <p id={`probe-text-${question.name}`}>{question.text}</p>
                <Field
                  question={question}
                  label={`probe-text-${question.name}`}
                  value={answers[question.name]}
                  onAnswer={(value) => answer(question.name, value)}
                />
              </div>
            ))}
            {!isTable && <Ends question={run[0]} />}
          </fieldset>
        ))}
      </div>
      <footer class="muted">
        <p>
          {hasSlider && `${t("probe.slide")} `}
          {t(isOver ? "probe.over" : probe.frozen ? "probe.frozen" : "probe.running")}
        </p>
        {progress.total > 1 && <p class="progress">{t("probe.progress", progress)}</p>}
        {hasSlider && (
          <button
            type="button"
            class="primary"
            disabled={progress.done < progress.total}
            onClick={() => onReply({ id, answers, done: true }, "")}
          >
            {t("probe.done")}
          </button>
        )}
      </footer>
    </dialog>
  );
}

/** In a table, neighbours with the same scale stand under one pair of labels. */
function runsOf(questions: ProbeQuestionView[], isTable: boolean): ProbeQuestionView[][] {
  const runs: ProbeQuestionView[][] = [];
  const way = (question?: ProbeQuestionView) => JSON.stringify([question?.scale, question?.labels]);
  for (const question of questions) {
    const last = runs.at(-1);
    if (isTable && last && way(last[0]) === way(question)) last.push(question);
    else runs.push([question]);
  }
  return runs;
}

function Ends({ question }: { question: ProbeQuestionView | undefined }) {
  const ends = question?.labels ?? (question?.slider ? question.scale : null);
  if (!ends) return null;
  return (
    <p class={`ends muted ${question?.slider ? "of-slider" : ""}`}>
      <span>{ends[0]}</span> <span>{ends[1]}</span>
    </p>
  );
}
