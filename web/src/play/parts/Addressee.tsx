import { t } from "../../generated/words/play";
import type { Game } from "../Game";

export function Addressee({ game, label }: { game: Game; label: string }) {
  const { addressee } = game.radio;
  return (
    <label class="muted">
      {label}{" "}
      <select
        class="small"
        value={addressee.value ?? ""}
        onChange={({ currentTarget }) => {
          addressee.value = currentTarget.value || null;
        }}
      >
        <option value="">{t("selection.everyone")}</option>
        {game.teammates.map(({ name }) => (
          <option key={name} value={name}>
            {game.names.robot(name)}
          </option>
        ))}
      </select>
    </label>
  );
}
