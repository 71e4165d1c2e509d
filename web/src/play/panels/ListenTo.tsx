import type { Game } from "../Game";

/** On a radio that carries one speaker at a time: whom to hear. */
export function ListenTo({ game }: { game: Game }) {
  const { radio, teammates } = game;
  const chosen = game.listeningTo.value;
  return (
    <fieldset class="listen-to" aria-label="Listen to">
      <div class="row">
        <span>Listen to</span>
        {[null, ...teammates.map(({ name }) => name)].map((name) => (
          <button
            key={name ?? ""}
            type="button"
            class="small"
            aria-pressed={name === chosen}
            onClick={() => radio.listen(name)}
          >
            {name ?? "Anyone"}
          </button>
        ))}
      </div>
      <p class="muted">
        {chosen
          ? `While ${chosen} is in range, you hear nobody else.`
          : "You hear one speaker at a time, in turn."}
      </p>
    </fieldset>
  );
}
