/** Leads the player through their share of the work, one object at a time. */

import { isOnFloor, type KnownObject, markOf, readingBy } from "../../../common/knowledge";
import { roomAt } from "../../../common/places";
import { t } from "../../../generated/words/hazards";
import { t as general } from "../../../generated/words/hint";
import { distance } from "../../../map/scene";
import type { Game } from "../../Game";
import type { Request } from "../../knowledge/requests";
import { roomOfShare } from "../../knowledge/share";
import { placeCentre, roomCentre, roomOf } from "../../knowledge/whereabouts";
import { walkTo, walkToThing } from "../hints";
import type { Hint } from "../TaskPage";

export function withinShare(game: Game): Hint | null {
  const hints = game.share.value.map((part) => {
    const room = roomOfShare(part);
    return room ? inRoom(game, room) : toCollect(game, part);
  });
  return hints.find(Boolean) ?? null;
}

function toCollect(game: Game, { object, line }: Request): Hint | null {
  const thing = game.objects.value.get(object ?? 0);
  if (!thing || thing.kind || !isOnFloor(thing)) return null;
  const gaps = { robot: game.names.robot(line.from ?? ""), object: thing.id };
  if (!game.nearby.sensing.includes(thing.id)) {
    return { text: t("hint.share_object", gaps), offer: walkToThing(game, thing) };
  }
  return markOf(thing) === "disputed" ? { text: t("hint.share_disputed", gaps) } : null;
}

export function isInShare(game: Game, thing: KnownObject): boolean {
  const room = roomOf(game, thing);
  return Boolean(room) && game.share.value.some((part) => roomOfShare(part) === room);
}

/** A teammate has asked what the player found. */
export function whileAskedForFindings(game: Game): Hint | null {
  const { obligations, objects, radio, names } = game;
  const asked = obligations.value.requests.find(({ kind }) => kind === "ask_findings");
  if (!asked || !radio.hasButtons || !radio.canTalk) return null;
  const hasReadings = [...objects.value.values()].some(
    (each) => each.status !== "collected" && readingBy(each, game.name),
  );
  const robot = names.robot(asked.line.from ?? "");
  return hasReadings ? toShare(game, robot, t("hint.findings", { robot })) : null;
}

/** Readings that are shared out of everyone's range are lost. */
export function toShare(game: Game, robot: string, text: string): Hint {
  if (game.radio.isHeard || !game.radio.canSpeak) return { text, action: "share" };
  return { text: t("hint.findings_far", { robot }), offer: towardsTeam(game) };
}

function inRoom(game: Game, room: number): Hint | null {
  const { objects, names, now, radio } = game;
  const place = names.room(room);
  const there = [...objects.value.values()]
    .filter(isOnFloor)
    .filter((each) => !each.kind && roomOf(game, each) === room);
  const [next] = there
    .filter((each) => !readingBy(each, game.name))
    .toSorted((a, b) => distance(a.place, now.me) - distance(b.place, now.me));
  if (next && roomAt(game.scenario.map, now.me) === room) {
    const text = t("hint.share_next", { place, object: next.id });
    return { text, offer: walkToThing(game, next) };
  }
  if (next || (there.length === 0 && game.sight !== null && !(room in game.visits.ticks.value))) {
    const offer = walkTo(game, place, roomCentre(game, room));
    return { text: t("hint.share_room", { place }), offer };
  }
  if (!radio.hasButtons || !radio.canTalk || there.every((each) => hasShared(game, each))) {
    return null;
  }
  if (radio.isHeard) return { text: t("hint.share_done", { place }), action: "share" };
  return { text: t("hint.share_far", { place }), offer: towardsTeam(game) };
}

/** To the nearest teammate in view, or else to the goal, where all come sooner or later. */
function towardsTeam(game: Game): Hint["offer"] {
  const { now, names, name } = game;
  const [mate] = now.robots
    .filter((each) => each.name !== name)
    .toSorted((a, b) => distance(a, now.me) - distance(b, now.me));
  if (mate) {
    const label = general("button.walk", { place: names.robot(mate.name) });
    return { label, run: () => game.commands.getInRange(mate) };
  }
  return now.me.in_goal ? undefined : walkTo(game, names.place(), placeCentre(game));
}

function hasShared({ lines }: Game, { id }: KnownObject): boolean {
  return lines.value.some(
    ({ heardBy, messages }) =>
      heardBy.length > 0 && messages.some((each) => each.kind === "reading" && each.object === id),
  );
}
