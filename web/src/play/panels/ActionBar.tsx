import type { Game } from "../Game";
import { nextHint, pageOf } from "../tasks";
import { FURTHER_KEYS } from "../tasks/declared/buttons";

/** Mostly digits, because their keys are in one place, and marked, on every layout. */
export function actionShortcuts(game: Game): Record<string, () => void> {
  const press = (key: string) => () =>
    pageOf(game)
      .buttons(game)
      .find((each) => each.key === key)
      ?.run();
  return Object.fromEntries([
    ...[..."1234"].map((key) => [`Digit${key}`, press(key)]),
    ...FURTHER_KEYS.map((key) => [`Key${key}`, press(key)]),
  ]);
}

export function ActionBar({ game }: { game: Game }) {
  const { Gauge, buttons } = pageOf(game);
  const suggested = nextHint(game).action;
  return (
    <div class="action-bar">
      <Gauge game={game} />
      {buttons(game).map(({ action, key, label, disabled, run }) => (
        <button
          key={key}
          type="button"
          class={action === suggested ? "primary" : ""}
          disabled={disabled}
          aria-keyshortcuts={key}
          onClick={run}
        >
          <kbd>{key}</kbd> {label}
        </button>
      ))}
    </div>
  );
}
