/** The hints that are the same for every task. */

import type { KnownObject } from "../../common/knowledge";
import { t } from "../../generated/words/hint";
import type { Point } from "../../map/scene";
import type { Game } from "../Game";
import { wayTo } from "../knowledge/whereabouts";
import { all } from "../wording";
import type { Hint } from "./TaskPage";

export function walkTo(game: Game, place: string, point: Point | null): Hint["offer"] {
  if (!point) return undefined;
  return { label: t("button.walk", { place }), run: () => game.commands.goTo(point) };
}

export function walkToThing(game: Game, thing: KnownObject): Hint["offer"] {
  if (!wayTo(game, thing)) return undefined;
  const label = t("button.walk", { place: game.names.thing(thing) });
  return { label, run: () => game.commands.approach(thing) };
}

export function whileHeldUp({ now, nearby, names, motion }: Game): Hint | null {
  if (now.me.handling) return { text: t(now.me.handling) };
  if (nearby.held_at) return { text: t("room_full", { place: names.room(nearby.held_at) }) };
  return motion.stuck ? { text: t("stuck") } : null;
}

function undecided({ teammates, votes }: Game): string[] {
  return teammates.map(({ name }) => name).filter((name) => !votes.value[name]);
}

export function afterVoting(game: Game): Hint | null {
  if (!game.now.me.voted) return null;
  const who = all(undecided(game).map((robot) => game.names.robot(robot)));
  if (!who) return { text: t("voted") };
  return { text: t(game.radio.canTalk ? "voted_ask" : "voted_waiting", { who }) };
}

/** The others' votes are only a postscript: an idle or absent teammate votes with all to do. */
export function withVotes(game: Game, hint: Hint): Hint {
  const isLast = game.teammates.length > 0 && undecided(game).length === 0;
  return isLast ? { ...hint, text: t("others_voted", { hint: hint.text }) } : hint;
}

export function whileLeading({ lines, role, radio }: Game): Hint | null {
  if (role !== "leader" || !radio.canTalk) return null;
  return lines.value.some(({ tone }) => tone === "own") ? null : { text: t("lead") };
}

export function howToMove(firstPerson: boolean): string {
  return t(firstPerson ? "move.first_person" : "move.top");
}
