import { RobotBadge } from "../../../common/RobotBadge";
import { t } from "../../../generated/words/play";
import { KindIcon } from "../../../map/KindIcon";
import type { Game } from "../../Game";
import { dividedOrder } from "./talk";

/** The kinds still to be delivered, with whoever is bringing each. */
export function Order({ game, most }: { game: Game; most: number }) {
  const order = dividedOrder(game);
  if (order.length === 0) return null;
  return (
    <ol class="order" aria-label={t("board.order")}>
      {order.slice(0, most).map(({ kind, robot }, index) => (
        <li key={order.length - index} class={index ? "" : "next"} title={kind}>
          {index === 0 && <span class="muted">{t("board.next")}</span>}
          <KindIcon look={game.scenario.kinds[kind]} size={26} label={index ? kind : undefined} />
          {index === 0 && <b>{kind}</b>}
          {robot && <RobotBadge name={robot} />}
        </li>
      ))}
      {order.length > most && (
        <li class="muted">{t("board.more", { count: order.length - most })}</li>
      )}
    </ol>
  );
}
