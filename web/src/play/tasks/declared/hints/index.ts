import { t } from "../../../../generated/words/hint";
import type { Game } from "../../../Game";
import { aboutLoad, afterVoting, whileHeldUp, whileLeading, withVotes } from "../../hints";
import type { Hint } from "../../TaskPage";
import { whileWorking } from "./atHand";
import { whileAwaited, whileNeeded } from "./duties";
import { afterObjection, besideThing, roomToSearch, walkToRoom, whileFree } from "./free";
import { whileCarrying } from "./load";

/** The player first finishes a job or a carry, then sees to teammates, and then finds new work. */
export function hint(game: Game, firstPerson: boolean): Hint {
  const { me } = game.now;
  const busy = whileWorking(game) ?? whileHeldUp(game);
  if (busy)
    return game.nearby.held_at ? { ...busy, offer: walkToRoom(game, roomToSearch(game)) } : busy;
  const call = aboutLoad(game);
  if (call) return call;
  if (me.carrying !== null && game.subject) return whileCarrying(game, game.subject);
  const duty = whileAwaited(game);
  if (duty) return duty;
  if (me.destination) return { text: t("on_the_way") };
  const next = afterVoting(game) ?? whileNeeded(game) ?? afterObjection(game) ?? besideThing(game);
  return next ?? withVotes(game, whileLeading(game) ?? whileFree(game, firstPerson));
}

/** For a task with hints of its own: those about things that have a kind, such as an obstacle. */
export function thingHint(game: Game): Hint | null {
  const { me } = game.now;
  if (Object.keys(game.scenario.kinds).length === 0) return null;
  if (me.carrying !== null) return game.subject?.kind ? whileCarrying(game, game.subject) : null;
  const duty = whileAwaited(game, ({ thing, verb }) => Boolean(thing?.kind ?? verb));
  return duty ?? (me.destination ? null : (whileNeeded(game) ?? besideThing(game)));
}

export { whileWorking };
