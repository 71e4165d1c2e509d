import type { Game } from "../Game";
import { type BarAction, nextHint } from "../hints";

const BAR_ACTIONS: BarAction[] = ["sense", "lift", "help", "share"];

function actions(game: Game): Record<BarAction, () => void> {
  const { commands, radio } = game;
  return {
    sense: () => commands.sense(),
    lift: () => commands.pickUpOrPutDown(),
    help: () => radio.askForHelp(game.subject),
    share: () => radio.shareAll(),
  };
}

/** Digits, because their keys are in one place, and marked, on every layout. */
export function actionShortcuts(game: Game): Record<string, () => void> {
  return Object.fromEntries(
    BAR_ACTIONS.map((action, index) => [`Digit${index + 1}`, actions(game)[action]]),
  );
}

export function ActionBar({ game }: { game: Game }) {
  const { subject } = game;
  const { carrying, strength } = game.now.me;
  const suggested = nextHint(game, false).action;
  const labels: Record<BarAction, string> = {
    sense: "Sense",
    lift: carrying === null ? `Pick up ${subject?.id ?? ""}` : `Put down ${carrying}`,
    help: "Ask for help",
    share: "Share readings",
  };
  return (
    <div class="action-bar">
      <Strength strength={strength} weight={subject?.weight ?? null} />
      {BAR_ACTIONS.map((action, index) => (
        <button
          key={action}
          type="button"
          class={action === suggested ? "primary" : ""}
          disabled={game.radio.isOff && (action === "help" || action === "share")}
          aria-keyshortcuts={`${index + 1}`}
          onClick={actions(game)[action]}
        >
          <kbd>{index + 1}</kbd> {labels[action]}
        </button>
      ))}
    </div>
  );
}

function Strength({ strength, weight }: { strength: number; weight: number | null }) {
  const pips = Array.from({ length: Math.min(8, Math.max(strength, weight ?? 0)) }, (_, n) => n);
  return (
    <p class={weight !== null && strength < weight ? "strength short" : "strength"}>
      <span>
        Strength <b>{strength}</b>
        {weight !== null && ` / weight ${weight}`}
      </span>
      <span class="pips" aria-hidden="true">
        {pips.map((pip) => (
          <i key={pip} class={pip < strength ? "full" : ""} />
        ))}
      </span>
    </p>
  );
}
