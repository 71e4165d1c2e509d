import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../generated/words/study";

const CONFIRM_MS = 2000;

interface Props {
  /** A function is asked at the moment of the click. */
  text: string | (() => string);
  /** The accessible name, where the visible words do not tell several buttons apart. */
  label?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, label, children }: Props) {
  const [attempt, setAttempt] = useState<{ text: string; copied: boolean } | null>(null);
  useEffect(() => {
    if (!attempt?.copied) return;
    const timer = setTimeout(() => setAttempt(null), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [attempt]);

  const click = (button: HTMLButtonElement) => {
    const wanted = typeof text === "string" ? text : text();
    setAttempt({ text: wanted, copied: copy(wanted, button) });
  };
  return (
    <span class="copy">
      <button
        type="button"
        class="small"
        aria-label={label}
        onClick={(event) => click(event.currentTarget)}
      >
        {children}
      </button>
      <span role="status">
        {attempt?.copied && <span class="copied">{t("copy.done")}</span>}
        {attempt?.copied === false && (
          <label class="field error">
            {t("copy.by_hand")}
            <textarea readOnly value={attempt.text} onFocus={(e) => e.currentTarget.select()} />
          </label>
        )}
      </span>
    </span>
  );
}

/** navigator.clipboard does not exist over plain HTTP, which is how a lab's LAN is served. */
function copy(text: string, button: HTMLElement): boolean {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.className = "visually-hidden";
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  return copied;
}
