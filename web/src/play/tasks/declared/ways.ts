/** What can be done to a thing, and which of that is worth suggesting. The server says who can. */

import { lineage } from "../../../common/kinds";
import type { KnownObject } from "../../../common/knowledge";
import type { Kind, Prospect, PublicScenario, Way } from "../../../generated";
import type { Game } from "../../Game";

export const CARRY = "carry";

export function waysOf({ guide }: Game, kind: string | null): Way[] {
  return (kind && guide.kinds[kind]?.ways) || [];
}

export function wayOf(game: Game, { kind }: KnownObject, verb: string): Way | undefined {
  return waysOf(game, kind).find((way) => way.verb === verb);
}

export function everyWay({ guide }: Game): Way[] {
  return Object.values(guide.kinds).flatMap(({ ways }) => ways);
}

export function ownWays(game: Game): Way[] {
  return everyWay(game).filter(isOwn);
}

/** The player can do it, if need be with help. */
export function isOwn({ helpers }: Way): boolean {
  return helpers !== null;
}

/** Somebody needs a helper for it, or is faster with one. */
export function isJoint({ helpers, others_need, is_faster_together }: Way): boolean {
  return Boolean(helpers || others_need || is_faster_together);
}

export function jobVerbs(ways: readonly Way[]): string[] {
  return [...new Set(ways.map(({ verb }) => verb))].filter((verb) => verb !== CARRY);
}

/** What the server says would come of trying it now. There is none out of reach. */
export function prospectOf(
  { nearby }: Game,
  { id }: KnownObject,
  verb: string,
): Prospect | undefined {
  return nearby.prospects.find((each) => each.object === id && each.verb === verb);
}

/** The kinds that a thing of this kind may turn out to be, for someone who can tell them apart. */
export function hiddenSorts({ kinds }: PublicScenario, kind: string | null): string[] {
  return Object.keys(kinds).filter(
    (name) => kind && kinds[name]?.sort_of === kind && kinds[name].told_apart,
  );
}

/** The robots that could tell more of a thing than its known kind. */
export function whoCanTell({ scenario, guide }: Game, { kind }: KnownObject): string[] {
  return [
    ...new Set(hiddenSorts(scenario, kind).flatMap((sort) => guide.kinds[sort]?.told_by ?? [])),
  ];
}

/** The way to get on with a thing: one of the player's own if there is any. */
export function usefulWay(
  game: Game,
  { kind, door }: Pick<KnownObject, "kind"> & Partial<KnownObject>,
): Way | undefined {
  const useful = waysOf(game, kind).filter(
    ({ verb, able }) => able.length && kind && (door || isUseful(game, kind, verb)),
  );
  return useful.find(isOwn) ?? useful.find(({ is_needed }) => is_needed) ?? useful[0];
}

export function isUseful(game: Game, name: string, verb: string): boolean {
  const { scenario } = game;
  const kind = scenario.kinds[name];
  if (!kind) return false;
  if (game.situation.value.wanted || hasPoints(scenario)) {
    const gain = gainOf(game, name, verb, []);
    return gain > 0 && gain >= bestGain(game, name, []);
  }
  // A task that declares no points has its own score, and then only the kinds give a clue.
  const job = kind.actions[verb];
  if (job) return job.becomes !== name && scenario.task !== "hazards";
  return kind.goes_to !== null || jobVerbs(everyWay(game)).length === 0;
}

/** The most that a thing can earn if this is done to it first. */
function gainOf(game: Game, name: string, verb: string, before: readonly string[]): number {
  const { scenario, situation } = game;
  const { wanted } = situation.value;
  const kind = scenario.kinds[name];
  const job = kind?.actions[verb];
  const isWanted = lineage(scenario, name).some((each) => wanted?.includes(each));
  if (!job) return wanted ? Number(isWanted) : (kind?.points ?? 0);
  const tried = [...before, name];
  const after =
    job.becomes && !tried.includes(job.becomes) ? bestGain(game, job.becomes, tried) : 0;
  return (wanted ? 0 : job.points) + after;
}

function bestGain(game: Game, name: string, before: readonly string[]): number {
  const possible = waysOf(game, name).filter(({ able }) => able.length);
  return Math.max(0, ...possible.map(({ verb }) => gainOf(game, name, verb, before)));
}

/**
 * Whether to deliver a thing of this kind as it is. It is `unready` if a job would make it earn more,
 * and `doubtful` if that depends on a sort that the player has not made out.
 */
export function fitness(
  game: Game,
  kind: string | null,
): "fit" | "unready" | "doubtful" | "worthless" {
  const { scenario, situation } = game;
  const isScored = situation.value.wanted || hasPoints(scenario) || scenario.task === "hazards";
  if (!kind || !isScored || isUseful(game, kind, CARRY)) return "fit";
  if (usefulWay(game, { kind })) return "unready";
  const sorts = hiddenSorts(scenario, kind).map((sort) => fitness(game, sort));
  if (sorts.every((each) => each === "worthless")) return "worthless";
  return sorts.every((each) => each === "fit") ? "fit" : "doubtful";
}

/** Carrying it off would neither earn anything nor clear a doorway. */
export function isVainToCarry(game: Game, { kind, door }: Partial<KnownObject>): boolean {
  return !door && ["unready", "worthless"].includes(fitness(game, kind ?? null));
}

export function hasPoints({ kinds }: PublicScenario): boolean {
  const isScored = ({ points, actions }: Kind) =>
    points !== 0 || Object.values(actions).some((job) => job.points !== 0);
  return Object.values(kinds).some(isScored);
}
