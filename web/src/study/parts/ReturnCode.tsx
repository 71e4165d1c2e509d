import { useSignal } from "@preact/signals";
import type { StudyLink } from "../link/StudyLink";
import { Problem } from "./Problem";
import { Sheet } from "./Sheet";

export function ReturnCodeNote({ code }: { code: string }) {
  return (
    <p class="return-note muted">
      To come back in another browser or on another device, you need your link and this return code.
      Note it down, and keep it to yourself: <code>{code}</code>
    </p>
  );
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
    <Sheet title="Did you begin in another browser?" centred>
      <p>
        Your place is kept. Open your link in the browser that you began in, or type the return code
        that it showed at the foot of the page.
      </p>
      <form class="row return-form" onSubmit={submit}>
        <input
          aria-label="Return code"
          placeholder="XXXX-XXXX-XXXX"
          required
          maxLength={40}
          autocomplete="off"
          spellcheck={false}
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Go on
        </button>
      </form>
      <Problem>{refusal?.code === "wrong_code" ? refusal.message : null}</Problem>
      <p class="muted">
        No code? Open the study again from where you found it, or ask the researcher for a return
        link. If you have never begun this study, tell the researcher that your id is in use.
      </p>
      <button type="button" class="small" onClick={() => link.reopen()}>
        Try without a code
      </button>
    </Sheet>
  );
}
