import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { MAX_UTTERANCE_CHARACTERS } from "../../../generated";
import { t } from "../../../generated/words/chat";
import type { Option } from "../../controls/Draft";
import type { Game } from "../../Game";
import { filled } from "../../wording";
import { Phrasebook } from "./Phrasebook";

/** The chat box. The server says what a draft means, how it could go on, and what is near it. */
export function Composer({ game }: { game: Game }) {
  const { draft } = game;
  const input = useRef<HTMLInputElement>(null);
  // Whoever clicked into the box expects to stay there; whoever pressed Enter wants to drive on.
  const clickedIn = useRef(false);
  // By its text, so that a new reading cannot put another sentence under the next Enter.
  const picked = useSignal<string | null>(null);
  const browsing = useSignal(false);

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

  const write = (words: string) => {
    draft.write(words);
    browsing.value = false;
    picked.value = null;
  };
  const follow = async (sending: Promise<boolean>) => {
    picked.value = null;
    if (!clickedIn.current) input.current?.blur();
    if (!(await sending)) input.current?.focus();
  };
  const choose = (option: Option) => {
    if (option.sort !== "opening") return follow(draft.choose(option));
    write(option.text);
    input.current?.focus();
  };

  // There is room for Phrases or for these, and not for both.
  const options = browsing.value ? [] : draft.options.value;
  const active = options.findIndex(({ text }) => text === picked.value);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) {
      event.preventDefault();
      // Past either end are the words as typed.
      const places = options.length + 1;
      picked.value = options[(active + step + places) % places]?.text ?? null;
    }
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const option = options[active];
    if (option) choose(option);
    else if (draft.words.value.trim()) follow(draft.send());
    else input.current?.blur();
  };
  const takeUp = (words: string) => () => {
    draft.takeUp(words);
    input.current?.focus();
  };

  return (
    <div class="composer">
      {browsing.value && <Phrasebook game={game} onSaid={() => (browsing.value = false)} />}
      {draft.unsent.value.map((text) => (
        <button
          key={text}
          type="button"
          class="small unsent"
          title={t("take_up")}
          onClick={takeUp(text)}
        >
          {t("unsent", { text })}
        </button>
      ))}
      <div role="status">
        <Outlook game={game} />
      </div>
      {options[0]?.sort === "meaning" && (
        <p class="muted asking">
          {t("did_you_mean")}{" "}
          <small>
            {filled(t("pick_by_keys"), { down: <kbd>↓</kbd>, enter: <kbd>{t("key.enter")}</kbd> })}
          </small>
        </p>
      )}
      <div id="options" role="listbox" aria-label={t("sentences")} hidden={options.length === 0}>
        {options.map((option, index) => (
          <button
            key={option.text}
            id={`option-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            class="line"
            aria-selected={index === active}
            onClick={() => choose(option)}
          >
            {option.text}
            {option.sort === "opening" && "…"}
          </button>
        ))}
      </div>
      <div class="above-box">
        {game.radio.hasButtons && (
          <button
            type="button"
            class="small"
            aria-expanded={browsing.value}
            onClick={() => (browsing.value = !browsing.value)}
          >
            {t("phrases")}
          </button>
        )}
        <p class="muted typing">{filled(t("leave_box"), { key: <kbd>{t("key.escape")}</kbd> })}</p>
      </div>
      <form onSubmit={onSubmit}>
        <input
          ref={input}
          id="draft"
          role="combobox"
          aria-label={t("message")}
          aria-controls="options"
          aria-expanded={options.length > 0}
          aria-activedescendant={active < 0 ? undefined : `option-${active}`}
          autocomplete="off"
          enterkeyhint="send"
          maxLength={
            game.radio.isCoded ? MAX_UTTERANCE_CHARACTERS : game.scenario.utterance_characters
          }
          placeholder={t("message")}
          value={draft.words.value}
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

/** What Enter would do with the words, or why it did not send them. */
function Outlook({ game: { draft, scenario, isChatFree } }: { game: Game }) {
  const refusal = draft.refusal.value;
  const read = draft.reading.current.value;
  const shown = read && (scenario.nudges || !isChatFree) ? read : null;
  const text = shown?.understood?.text;
  const unread = isChatFree && scenario.codec === "english" ? "sends_as_typed" : "not_read_yet";
  return (
    <>
      {refusal && <p class="error">{refusal}</p>}
      {text && <p class="muted">{t(isChatFree ? "read_as" : "sends", { text })}</p>}
      {!refusal && shown?.problem && <p class="warning">{shown.problem}</p>}
      {!refusal &&
        shown &&
        !text &&
        (isChatFree || !(shown.problem || draft.options.value.length)) && (
          <p class="muted">{t(unread)}</p>
        )}
    </>
  );
}
