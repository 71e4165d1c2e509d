import type { ComponentChildren } from "preact";
import logo from "../../common/logo.svg";

export const HANDED_OVER = {
  title: "Your seat was handed over",
  text:
    "The experimenter has given your robot to someone else for now. Stay on this page: " +
    "it takes you back into the game if they hand it back, and tells you when the game is over.",
};

interface Props {
  title: string;
  children?: ComponentChildren;
  /** The label of a button that loads the page afresh. */
  retry?: string;
}

/** A whole page with one message, for when there is nothing to play. */
export function MessagePage({ title, children, retry }: Props) {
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
      </div>
    </main>
  );
}
