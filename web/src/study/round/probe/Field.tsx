import { useSignal } from "@preact/signals";
import type { ProbeQuestionView } from "../../../generated";
import { t } from "../../../generated/words/study";

export type Value = string | number;

interface Props {
  question: ProbeQuestionView;
  /** The id of the question's text. */
  label: string;
  value: Value | undefined;
  onAnswer: (value: Value) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const SLIDING_KEY = /^(Arrow|Page|Home$|End$)/;

/** The means of answering one question. */
export function Field(props: Props) {
  const { choices, scale, slider } = props.question;
  if (scale && slider) return <Slider {...props} scale={scale} />;
  const points = scale && Array.from({ length: scale[1] - scale[0] + 1 }, (_, n) => scale[0] + n);
  const options = choices ?? points;
  return options ? <Buttons {...props} options={options} /> : <Line {...props} />;
}

/** Not radio inputs, which an arrow key would choose. Tab goes from question to question. */
function Buttons(props: Props & { options: readonly Value[] }) {
  const { question, options, label, value, onAnswer } = props;
  const focused = useSignal<Value | undefined>(undefined);
  const stop = focused.value ?? value ?? options[0];
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }, index: number) => {
    const step = STEPS[event.key];
    const next = step && event.currentTarget.parentElement?.children[index + step];
    if (next instanceof HTMLElement) next.focus();
  };
  return (
    <fieldset class={`options ${question.scale ? "points" : ""}`} aria-labelledby={label}>
      {options.map((option, index) => (
        <button
          key={option}
          type="button"
          tabIndex={option === stop ? 0 : -1}
          aria-pressed={option === value}
          onFocus={() => (focused.value = option)}
          onKeyDown={(event) => move(event, index)}
          onClick={() => onAnswer(option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

/** It shows no handle until it is used, so that no value is suggested or counts unchosen. */
function Slider({ scale, label, value, onAnswer }: Props & { scale: [number, number] }) {
  const moving = useSignal<number | undefined>(undefined);
  const isKeyDown = useSignal(false);
  const shown = moving.value ?? value;
  const follow = (event: { currentTarget: HTMLInputElement }) => {
    moving.value = event.currentTarget.valueAsNumber;
  };
  const letGo = () => {
    isKeyDown.value = false;
    if (moving.value !== undefined && moving.value !== value) onAnswer(moving.value);
  };
  return (
    <div class="options slider">
      <input
        type="range"
        class={shown === undefined ? "unset" : ""}
        min={scale[0]}
        max={scale[1]}
        value={shown ?? Math.round((scale[0] + scale[1]) / 2)}
        aria-labelledby={label}
        aria-valuetext={shown === undefined ? t("probe.not_set") : undefined}
        onInput={follow}
        onKeyDown={(event) => (isKeyDown.value = SLIDING_KEY.test(event.key))}
        onChange={() => isKeyDown.value || letGo()}
        onKeyUp={letGo}
        onBlur={letGo}
        onClick={(event) => {
          // A click on the very middle changes nothing, and is an answer all the same.
          follow(event);
          letGo();
        }}
      />
      <span aria-hidden="true">{shown ?? "–"}</span>
    </div>
  );
}

function Line({ label, value, onAnswer }: Props) {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    onAnswer(String(new FormData(event.currentTarget).get("answer")));
  };
  return (
    <form class="options" onSubmit={submit}>
      <input
        name="answer"
        aria-labelledby={label}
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
