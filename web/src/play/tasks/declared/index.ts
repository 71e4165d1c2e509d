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
import { everyWay, isJoint } from "./ways";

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
    const hasHelping = everyWay(game).some(isJoint);
    return [
      ...ring(game, "radio", game.radioRange),
      ...ring(
        game,
        "strength",
        hasHelping ? game.scenario.strength_radius : null,
        t("view.helping_range"),
      ),
    ];
  },
};
