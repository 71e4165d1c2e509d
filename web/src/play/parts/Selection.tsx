import type { ComponentChildren } from "preact";
import { t } from "../../generated/words/play";
import type { Game } from "../Game";

interface ActionProps {
  run: () => void;
  /** For screen readers, where the button's own words are not enough. */
  label?: string;
  children: ComponentChildren;
}

export function Action({ run, label, children }: ActionProps) {
  return (
    <button type="button" class="small" aria-label={label} onClick={run}>
      {children}
    </button>
  );
}

export function SelectionTitle({ game, children }: { game: Game; children: ComponentChildren }) {
  return (
    <div class="title">
      <h2>{children}</h2>
      <Action label={t("selection.clear")} run={() => game.commands.select(null)}>
        ×
      </Action>
    </div>
  );
}
