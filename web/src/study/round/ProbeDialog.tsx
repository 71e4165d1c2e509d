import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ProbeQuestionView, ProbeView } from "../../generated";
import { t } from "../../generated/words/study";
import { Timed } from "../parts/Countdown";

/** A click that was meant for the map must not become an answer. */
const SETTLE_MS = 500;

type Value = string | number;

interface Props {
  probe: ProbeView;
  onAnswer: (question: string, value: Value) => void;
}

/** Being modal, it takes the focus, which releases the driving keys. */
export function ProbeDialog({ probe, onAnswer }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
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
  const answers = { ...probe.answers, ...given.value };
  return (
    <dialog ref={dialog} class="card probe" aria-labelledby="probe-title" onClose={open}>
      <div class="stack">
        <div class="title">
          <h2 id="probe-title" ref={heading} tabIndex={-1}>
            {t("probe.title", { count: probe.questions.length })}
          </h2>
          <p class="muted">
            <Timed text={t("probe.time_left")} seconds={probe.seconds_left} />
          </p>
        </div>
        {probe.questions.map((question) => (
          <fieldset key={question.name} disabled={!settled.value}>
            <legend>{question.text}</legend>
            <Field
              question={question}
              value={answers[question.name]}
              onAnswer={(value) => {
                given.value = { ...given.value, [question.name]: value };
                onAnswer(question.name, value);
              }}
            />
          </fieldset>
        ))}
        <p class="muted">{probe.frozen ? t("probe.frozen") : t("probe.running")}</p>
      </div>
    </dialog>
  );
}

interface FieldProps {
  question: ProbeQuestionView;
  value: Value | undefined;
  onAnswer: (value: Value) => void;
}

/** Buttons, not radio inputs: an arrow key that is still held would choose one of those. */
function Field({ question: { text, choices, scale, labels }, value, onAnswer }: FieldProps) {
  const points = scale && Array.from({ length: scale[1] - scale[0] + 1 }, (_, n) => scale[0] + n);
  const options: readonly Value[] | null = choices ?? points;
  if (!options) {
    const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
      event.preventDefault();
      onAnswer(String(new FormData(event.currentTarget).get("answer")));
    };
    return (
      <form class="options" onSubmit={submit}>
        <input
          name="answer"
          aria-label={text}
          autocomplete="off"
          maxLength={1000}
          defaultValue={value}
        />
        <button type="submit" class="send">
          {value === undefined ? t("probe.send") : t("probe.sent")}
        </button>
      </form>
    );
  }
  return (
    <>
      <div class="options">
        {options.map((option) => (
          <button
            key={option}
            type="button"
            aria-pressed={option === value}
            onClick={() => onAnswer(option)}
          >
            {option}
          </button>
        ))}
      </div>
      {labels && (
        <p class="title muted">
          <span>{labels[0]}</span> <span>{labels[1]}</span>
        </p>
      )}
    </>
  );
}
