/** The hints that are the same for every task. */

import { TICKS_PER_SECOND } from "../../common/format";
import type { KnownObject } from "../../common/knowledge";
import type { Message } from "../../generated";
import { t } from "../../generated/words/hint";
import { distance, type Point } from "../../map/scene";
import type { Game } from "../Game";
import { recent } from "../knowledge/chat";
import { placeOfRobot } from "../knowledge/errands";
import { wayTo } from "../knowledge/whereabouts";
import { all } from "../wording";
import type { Hint } from "./TaskPage";

const WAITING_TICKS = 10 * TICKS_PER_SECOND;

export function walkTo(game: Game, place: string, point: Point | null): Hint["offer"] {
  if (!point) return undefined;
  return { label: t("button.walk", { place }), run: () => game.commands.goTo(point) };
}

export function walkToThing(game: Game, thing: KnownObject): Hint["offer"] {
  if (!wayTo(game, thing)) return undefined;
  const label = t("button.walk", { place: game.names.thing(thing) });
  return { label, run: () => game.commands.approach(thing) };
}

/** A button that speaks, where buttons do. */
export function ask({ radio }: Game, who: string, run: () => void): Hint["offer"] {
  return radio.hasButtons ? { label: t("button.ask", { who }), run } : undefined;
}

export function whileHeldUp({ now, nearby, names, motion }: Game): Hint | null {
  if (now.me.handling) return { text: t(now.me.handling) };
  if (nearby.held_at) return { text: t("room_full", { place: names.room(nearby.held_at) }) };
  return motion.stuck ? { text: t("stuck") } : null;
}

/** A carrier waits for the player to come closer, or the player is asked to put their load down. */
export function aboutLoad(game: Game): Hint | null {
  const { lines, now, names, name: me, obligations } = game;
  const down = obligations.value.requests.find(({ kind }) =>
    ["leaving", "set_down"].includes(kind),
  );
  if (down) {
    const who = names.robot(down.line.from ?? "");
    return {
      text: t(down.kind === "leaving" ? "helper_leaves" : "asked_to_set_down", { who }),
      action: "carry",
    };
  }
  const isForMe = (each: Message) =>
    each.kind === "waiting_for" && (each.robot ?? each.to ?? me) === me;
  const call = recent(lines.value, now.tick - WAITING_TICKS).findLast(
    ({ tone, messages }) => tone !== "own" && messages.some(isForMe),
  );
  const place = call?.from ? placeOfRobot(game, call.from) : null;
  if (!call?.from || now.me.carrying !== null) return null;
  // Well inside the range, so that the carrier's first step does not leave the player behind again.
  const isClose = place && distance(place, now.me) < game.scenario.strength_radius / 2;
  if (isClose && game.nearby.strength.includes(call.from)) return null;
  const who = names.robot(call.from);
  return { text: t("waited_for", { who }), offer: walkTo(game, who, place) };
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

export function haveOthersVoted(game: Game): boolean {
  return game.teammates.length > 0 && undecided(game).length === 0;
}

/** The others' votes are only a postscript: an idle or absent teammate votes with all to do. */
export function withVotes(game: Game, hint: Hint): Hint {
  return haveOthersVoted(game) ? { ...hint, text: t("others_voted", { hint: hint.text }) } : hint;
}

export function whileLeading({ lines, role, radio }: Game): Hint | null {
  if (role !== "leader" || !radio.canTalk || !radio.hasButtons) return null;
  return lines.value.some(({ tone }) => tone === "own") ? null : { text: t("lead") };
}

export function howToMove(firstPerson: boolean): string {
  return t(firstPerson ? "move.first_person" : "move.top");
}
