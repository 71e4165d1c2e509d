import type { Game } from "../Game";
import { DECLARED } from "./declared";
import { HAZARDS } from "./hazards";
import type { Hint, TaskPage } from "./TaskPage";

/** Only `hazards` has events of its own. Every other task is played from what it declares. */
export function pageOf({ scenario }: Game): TaskPage {
  return scenario.task === "hazards" ? HAZARDS : DECLARED;
}

export function nextHint(game: Game, firstPerson = false): Hint {
  return game.show.hints ? pageOf(game).hint(game, firstPerson) : { text: "" };
}
