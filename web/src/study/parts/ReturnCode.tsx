import { useSignal } from "@preact/signals";
import { t } from "../../generated/words/study";
import { filled } from "../../play/wording";
import type { StudyLink } from "../link/StudyLink";
import { Problem } from "./Problem";
import { Sheet } from "./Sheet";

export function ReturnCodeNote({ code }: { code: string }) {
  return <p class="return-note muted">{filled(t("return.note"), { code: <code>{code}</code> })}</p>;
}

/** For someone who began in another browser. */
export function ReturnCodeForm({ link }: { link: StudyLink }) {
  const typed = useSignal("");
  const refusal = link.refusal.value;
  const submit = (event: Event) => {
    event.preventDefault();
    link.returnWith(typed.value);
  };
  return (
    <Sheet title={t("return.title")} centred>
      <p>{t("return.text")}</p>
      <form class="row return-form" onSubmit={submit}>
        <input
          aria-label={t("return.label")}
          placeholder={t("return.placeholder")}
          required
          maxLength={40}
          autocomplete="off"
          spellcheck={false}
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {t("return.submit")}
        </button>
      </form>
      <Problem>{refusal?.code === "wrong_code" ? refusal.message : null}</Problem>
      <p class="muted">{t("return.no_code")}</p>
      <button type="button" class="small" onClick={() => link.reopen()}>
        {t("return.without")}
      </button>
    </Sheet>
  );
}
