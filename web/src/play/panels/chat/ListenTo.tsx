import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";

/** On a radio that carries one speaker at a time: whom to hear. */
export function ListenTo({ game }: { game: Game }) {
  const { radio, teammates } = game;
  const chosen = game.latest("listening")?.robot ?? null;
  return (
    <fieldset class="listen-to" aria-label={t("listen.title")}>
      <div class="row">
        <span>{t("listen.title")}</span>
        {[null, ...teammates.map(({ name }) => name)].map((name) => (
          <button
            key={name ?? ""}
            type="button"
            class="small"
            aria-pressed={name === chosen}
            onClick={() => radio.listen(name)}
          >
            {name ? game.names.robot(name) : t("listen.anyone")}
          </button>
        ))}
      </div>
      <p class="muted">
        {chosen ? t("listen.chosen", { who: game.names.robot(chosen) }) : t("listen.in_turn")}
      </p>
    </fieldset>
  );
}
