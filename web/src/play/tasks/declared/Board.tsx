import { t } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { figure } from "../../wording";
import { labelOf } from "./measures";
import { Order } from "./Order";

const ORDER_SHOWN = 8;

/** Above the view: the order, and the task's own figures. */
export function Board({ game }: { game: Game }) {
  const measures = game.show.score ? Object.entries(game.situation.value.measures) : [];
  return (
    <div class="board">
      <Order game={game} most={ORDER_SHOWN} />
      {measures.length > 0 && (
        <ul class="scoreboard" aria-label={t("board.score")}>
          {measures.map(([name, value]) => (
            <li key={name}>
              {labelOf(name)} <b>{figure(value)}</b>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
