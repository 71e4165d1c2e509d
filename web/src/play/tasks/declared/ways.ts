/** What can be done to a thing, and which of that is worth suggesting. The server says who can. */

import { lineage } from "../../../common/kinds";
import type { KnownObject } from "../../../common/knowledge";
import type { Job, Kind, Prospect, PublicScenario, Way } from "../../../generated";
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
export function usefulWay(game: Game, thing: KnownObject): Way | undefined {
  const { kind, door } = thing;
  const useful = waysOf(game, kind).filter(
    ({ verb, able }) => able.length && kind && (door || isUseful(game, kind, verb, [])),
  );
  return useful.find(({ helpers }) => helpers !== null) ?? useful[0];
}

export function isUseful(
  game: Game,
  name: string,
  verb: string,
  tried: readonly string[],
): boolean {
  const { scenario } = game;
  const kind = scenario.kinds[name];
  if (!kind) return false;
  const { wanted } = game.situation.value;
  const job = kind.actions[verb];
  if (!job) {
    if (wanted) return lineage(scenario, name).some((each) => wanted.includes(each));
    // A task that declares no points has its own score, and then only the kinds give a clue.
    const isMeant = kind.goes_to !== null || jobVerbs(everyWay(game)).length === 0;
    return hasPoints(scenario) ? kind.points > 0 : isMeant;
  }
  if (job.points && !wanted) return job.points > 0 || leadsOn(game, name, job, tried);
  if (wanted || hasPoints(scenario)) return leadsOn(game, name, job, tried);
  return job.becomes !== name && scenario.task !== "hazards";
}

function leadsOn(game: Game, name: string, { becomes }: Job, before: readonly string[]): boolean {
  const tried = [...before, name];
  if (!becomes || tried.includes(becomes)) return false;
  return waysOf(game, becomes).some(({ verb }) => isUseful(game, becomes, verb, tried));
}

export function hasPoints({ kinds }: PublicScenario): boolean {
  const isScored = ({ points, actions }: Kind) =>
    points !== 0 || Object.values(actions).some((job) => job.points !== 0);
  return Object.values(kinds).some(isScored);
}
