import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { type Completion, type Composed, MAX_UTTERANCE_CHARACTERS } from "../../generated";
import { t } from "../../generated/words/chat";
import type { Game } from "../Game";
import { reasonOf } from "../knowledge/notices";
import { filled } from "../wording";
import { Phrasebook } from "./Phrasebook";

const PAUSE_MS = 120;
const MAX_OPTIONS = 5;

/** The chat box. The server says what a draft means, how it could go on, and what is near it. */
export function Composer({ game }: { game: Game }) {
  const input = useRef<HTMLInputElement>(null);
  // Whoever clicked into the box expects to stay there; whoever pressed Enter wants to drive on.
  const clickedIn = useRef(false);
  const draft = useSignal("");
  const advice = useSignal<(Composed & { draft: string }) | null>(null);
  const refusal = useSignal<{ message: string; options: Completion[] } | null>(null);
  const active = useSignal(-1);
  const browsing = useSignal(false);
  const text = draft.value.trim() && draft.value;

  useEffect(() => {
    if (!text) return;
    const timer = setTimeout(async () => {
      const target = game.selection.value;
      const answer = await game.link.compose(text, target?.kind === "object" ? target.id : null);
      if (answer.ok && text === draft.value) advice.value = { ...answer, draft: text };
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [game, text, draft, advice]);

  useEffect(() => {
    if (!browsing.value) return;
    const close = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
      browsing.value = false;
      // One press closes one thing, and does not also clear the selection.
      if (event.target !== input.current) event.stopPropagation();
    };
    addEventListener("keydown", close, true);
    return () => removeEventListener("keydown", close, true);
  }, [browsing, browsing.value]);

  const write = (written: string) => {
    draft.value = written;
    browsing.value = false;
    refusal.value = null;
    active.value = -1;
    if (!written.trim()) advice.value = null;
  };
  const send = async (sentence: string) => {
    // Cleared at once, so that a second Enter on a slow link does not say it twice.
    write("");
    if (!clickedIn.current) input.current?.blur();
    const answer = await game.radio.transmit(sentence);
    if (answer.ok) return;
    const options = answer.error.suggestions.map(({ text }) => ({ text, complete: true }));
    draft.value ||= sentence;
    refusal.value = { message: reasonOf(answer.error), options };
    input.current?.focus();
  };
  const choose = (option: Completion) => {
    if (option.complete) return send(option.text);
    write(option.text);
    input.current?.focus();
  };

  const current = advice.value;
  const nearest = current?.suggestions.map(({ text }) => ({ text, complete: true })) ?? [];
  const guessing = refusal.value !== null || !current?.completions.length;
  const options = (refusal.value?.options ?? (guessing ? nearest : current?.completions) ?? [])
    .filter((option) => option.text !== current?.understood?.text)
    // There is room for Phrases or for these, and not for both.
    .slice(0, browsing.value ? 0 : MAX_OPTIONS);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) {
      event.preventDefault();
      const from = active.value < 0 && step < 0 ? 0 : active.value;
      active.value = (from + step + options.length) % options.length;
    }
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const option = options[active.value];
    if (option) choose(option);
    else if (text) send(text);
    else input.current?.blur();
  };

  return (
    <div class="composer">
      {browsing.value && <Phrasebook game={game} onSaid={() => (browsing.value = false)} />}
      <div role="status">
        {refusal.value && <p class="error">{refusal.value.message}</p>}
        {current?.understood && current.draft === text && (
          <p class="muted">{t("sends", { text: current.understood.text })}</p>
        )}
      </div>
      {guessing && options.length > 0 && <p class="muted">{t("did_you_mean")}</p>}
      <div id="options" role="listbox" aria-label={t("sentences")} hidden={options.length === 0}>
        {options.map((option, index) => (
          <button
            key={option.text}
            id={`option-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            class="line"
            aria-selected={index === active.value}
            onClick={() => choose(option)}
          >
            {option.text}
            {!option.complete && "…"}
          </button>
        ))}
      </div>
      <p class="muted typing">{filled(t("leave_box"), { key: <kbd>{t("key.escape")}</kbd> })}</p>
      <form onSubmit={onSubmit}>
        <button
          type="button"
          aria-expanded={browsing.value}
          onClick={() => (browsing.value = !browsing.value)}
        >
          {t("phrases")}
        </button>
        <input
          ref={input}
          id="draft"
          role="combobox"
          aria-label={t("message")}
          aria-controls="options"
          aria-expanded={options.length > 0}
          aria-activedescendant={active.value < 0 ? undefined : `option-${active.value}`}
          autocomplete="off"
          enterkeyhint="send"
          maxLength={
            game.radio.isCoded ? MAX_UTTERANCE_CHARACTERS : game.scenario.utterance_characters
          }
          placeholder={t("message")}
          value={draft.value}
          onInput={({ currentTarget }) => write(currentTarget.value)}
          onKeyDown={onKeyDown}
          onPointerDown={() => (clickedIn.current = true)}
          onBlur={() => (clickedIn.current = false)}
        />
        <button type="submit">{t("send")}</button>
      </form>
    </div>
  );
}
