import { t } from "../../../generated/words/play";
import { ring } from "../rings";
import type { TaskPage } from "../TaskPage";
import { Gauge, RobotOrders, ThingActions } from "./Actions";
import { Board } from "./Board";
import { buttons } from "./buttons";
import { hint } from "./hints";
import { Instructions } from "./Instructions";
import { Results } from "./Results";
import { ThingTable } from "./ThingTable";
import { everyWay } from "./ways";

/** The page of any task, from its scenario's kinds, profiles, map and words alone. */
export const DECLARED: TaskPage = {
  Instructions,
  Board,
  ObjectTable: ThingTable,
  ObjectActions: ThingActions,
  RobotActions: RobotOrders,
  Gauge,
  Results,
  tracksSearch: true,
  buttons,
  hint,
  rings(game) {
    const isJoint = everyWay(game).some((way) => way.helpers !== 0 || way.is_faster_together);
    return [
      ...ring(game, "radio", game.radioRange),
      ...ring(
        game,
        "strength",
        isJoint ? game.scenario.strength_radius : null,
        t("view.helping_range"),
      ),
    ];
  },
};
