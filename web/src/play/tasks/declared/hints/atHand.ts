import { TICKS_PER_SECOND } from "../../../../common/format";
import type { KnownObject } from "../../../../common/knowledge";
import type { Way } from "../../../../generated";
import { t } from "../../../../generated/words/hint";
import type { Game } from "../../../Game";
import { either } from "../../../wording";
import { ask, walkToThing } from "../../hints";
import type { Hint } from "../../TaskPage";
import { askAbout } from "../reports";
import { callAbout } from "../talk";
import { CARRY, hiddenSorts, prospectOf, wayOf, waysOf } from "../ways";

const OBJECTION_TICKS = 30 * TICKS_PER_SECOND;

export function whileWorking(game: Game): Hint | null {
  const { working } = game.now.me;
  const thing = game.objects.value.get(working ?? 0);
  if (!thing) return null;
  const way = wayOf(game, thing, game.commands.verb ?? "") ?? waysOf(game, thing.kind)[0];
  const isSlow = way?.is_faster_together && game.nearby.strength.length === 0;
  return isSlow && game.radio.isHeard && !callAbout(game, thing.id)
    ? { text: t("working_slowly"), action: "ask" }
    : { text: t("working") };
}

/** What to do about a thing in reach. None if that is up to others, who have been asked. */
export function atHand(game: Game, thing: KnownObject, way: Way): Hint | null {
  const { names, radio } = game;
  const { verb, helpers } = way;
  if (helpers === null && way.is_needed) return asHelper(game, thing, way);
  const gaps = { verb, thing: names.thing(thing) };
  // The buttons act on the subject, which this makes it.
  if (game.subject !== thing) {
    return {
      text: t(verb === CARRY ? "go_carry" : "go_work", gaps),
      offer: walkToThing(game, thing),
    };
  }
  const prospect = prospectOf(game, thing, verb);
  // Without one, the kind is known only from a teammate's word, and trying is the way to find out.
  const isPossible = prospect
    ? !prospect.refusal
    : helpers !== null && helpers <= game.nearby.strength.length;
  if (isPossible) return { text: t(verb === CARRY ? "pick_up" : "work", gaps), action: verb };
  const call = callAbout(game, thing.id);
  if (helpers === null) {
    if (call || !radio.isHeard) return null;
    const who = either(way.able.map((robot) => names.robot(robot)));
    return { text: t("ask_able", { ...gaps, who }), action: "ask" };
  }
  if (call?.answer === "refused") return null;
  if (call?.by) return { text: t("help_coming", { ...gaps, who: names.robot(call.by) }) };
  if (call) return { text: t("asked", gaps) };
  return radio.isHeard
    ? { text: t("ask_help", gaps), action: "ask" }
    : { text: t("fetch_help", gaps) };
}

/** The player cannot do it, but must stand by whoever does. */
function asHelper(game: Game, thing: KnownObject, way: Way): Hint | null {
  const who = either(way.able.map((robot) => game.names.robot(robot)));
  const gaps = { who, verb: way.verb, thing: game.names.thing(thing) };
  const call = callAbout(game, thing.id);
  if (call) return call.answer === "refused" ? null : { text: t("await_able", gaps) };
  if (!game.radio.isHeard) return { text: t("fetch_able", gaps) };
  const text = t("ask_to_assist", gaps);
  if (game.subject === thing) return { text, action: "ask" };
  return { text, offer: ask(game, who, () => askAbout(game, thing, way)) };
}

/** For the subject, where only a teammate can tell what it is. */
export function inDoubt(game: Game, thing: KnownObject): Hint | null {
  const tellers = hiddenSorts(game.scenario, thing.kind).map(
    (sort) => game.guide.kinds[sort]?.told_by ?? [],
  );
  // From this near, it is none of the sorts that the player could tell.
  const others = [...new Set(tellers.filter((robots) => !robots.includes(game.name)).flat())];
  if (!others.length || !game.radio.isHeard || callAbout(game, thing.id)) return null;
  const who = either(others.map((robot) => game.names.robot(robot)));
  return { text: t("ask_kind", { thing: game.names.thing(thing), who }), action: "ask" };
}

/** The task's own reason for refusing a job holds until the player has done something else. */
export function standingObjection(game: Game): { text: string; kind: string | null } | null {
  const refused = game.latest("refused");
  if (refused?.code !== "task") return null;
  const since = (["worked", "picked_up", "unloaded"] as const).map(
    (type) => game.latest(type)?.tick ?? 0,
  );
  if (Math.max(...since) > refused.tick || game.now.tick - refused.tick > OBJECTION_TICKS)
    return null;
  return { text: refused.message, kind: game.objects.value.get(refused.object ?? 0)?.kind ?? null };
}
