import { t } from "../../../generated/words/play";
import { isSearched, roomNumbers, wayTo } from "../../knowledge/whereabouts";
import { ring } from "../rings";
import type { TaskPage } from "../TaskPage";
import { Gauge, RobotOrders, ThingActions } from "./Actions";
import { Board } from "./Board";
import { buttons } from "./buttons";
import { hint } from "./hints";
import { Instructions } from "./Instructions";
import { Results } from "./Results";
import { ThingTable } from "./ThingTable";
import { everyWay, isJoint, usefulWay } from "./ways";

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
  remaining: (game) => ({
    things: [...game.objects.value.values()].filter(
      (thing) => (wayTo(game, thing) || thing.status === "carried") && usefulWay(game, thing),
    ),
    rooms: roomNumbers(game).filter((room) => !isSearched(game, room)),
  }),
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
