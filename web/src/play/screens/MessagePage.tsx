import type { ComponentChildren } from "preact";
import logo from "../../common/logo.svg";
import { t } from "../../generated/words/connection";

export const HANDED_OVER = {
  get title() {
    return t("handed_over.title");
  },
  get text() {
    return t("handed_over.text");
  },
};

interface Props {
  title: string;
  children?: ComponentChildren;
  /** The label of a button that loads the page afresh. */
  retry?: string;
  /** Other ways onward. */
  onward?: ComponentChildren;
}

/** A whole page with one message, for when there is nothing to play. */
export function MessagePage({ title, children, retry, onward }: Props) {
  return (
    <main class="message-page">
      <div class="card stack">
        <img src={logo} alt="" width={48} height={48} />
        <h1>{title}</h1>
        <p class="muted">{children}</p>
        {retry && (
          <button type="button" class="primary" onClick={() => location.reload()}>
            {retry}
          </button>
        )}
        {onward}
      </div>
    </main>
  );
}
