/** What teammates are waiting for, which matters more than whatever lies nearby. */

import { isOnFloor, type KnownObject } from "../../../../common/knowledge";
import { t } from "../../../../generated/words/hint";
import { distance } from "../../../../map/scene";
import type { Game } from "../../../Game";
import { recent } from "../../../knowledge/chat";
import { type Errand, errandOf } from "../../../knowledge/errands";
import { isAssent, type Request } from "../../../knowledge/requests";
import { shutRooms, wayTo } from "../../../knowledge/whereabouts";
import { walkTo, walkToThing } from "../../hints";
import type { Hint } from "../../TaskPage";
import { fittingReplies } from "../replies";
import { untold } from "../reports";
import { intents } from "../talk";
import { CARRY, isVainToCarry, prospectOf, usefulWay, wayOf, whoCanTell } from "../ways";
import { atHand } from "./atHand";

const THERE_M = 1.5;

export function whileAwaited(game: Game, isOwn = (_: Errand) => true): Hint | null {
  const { requests, agreed } = game.obligations.value;
  const about = (request: Request, isAgreed: boolean) => {
    const errand = errandOf(game, request);
    return isOwn(errand) ? hintFor(game, request, errand, isAgreed) : null;
  };
  const asked = () => requests.map((request) => about(request, false)).find(Boolean) ?? null;
  return escorting(game) ?? (agreed && about(agreed, true)) ?? asked();
}

/** The next step in the player's share, after the request for it has gone from view. */
export function withinShare(game: Game): Hint | null {
  const hints = game.share.value.map((part) => {
    const errand = errandOf(game, part);
    return isShutOff(game, errand) ? null : hintFor(game, part, errand, true);
  });
  return hints.find(Boolean) ?? null;
}

function isShutOff(game: Game, { room }: Errand): boolean {
  return room !== null && shutRooms(game).includes(room);
}

/** A teammate has taken on what the player cannot do, and cannot do it without the player. */
export function whileNeeded(game: Game): Hint | null {
  const { now, objects, names, nearby } = game;
  const atWork = now.robots.map(({ name: robot, working: object }) => ({ robot, object }));
  for (const { robot, object } of [...atWork, ...intents(game)]) {
    const thing = objects.value.get(object ?? 0);
    const way = thing && wayTo(game, thing) && usefulWay(game, thing);
    if (!thing || !way?.is_needed || way.helpers !== null || !way.able.includes(robot)) continue;
    const gaps = { who: names.robot(robot), verb: way.verb, thing: names.thing(thing) };
    const isHelping = nearby.strength.includes(robot) && nearby.sensing.includes(thing.id);
    return isHelping || nearby.reach.includes(thing.id)
      ? { text: t("assist", gaps) }
      : { text: t("go_assist", gaps), offer: walkToThing(game, thing) };
  }
  return null;
}

/** Beside a teammate whose load needs the player, or who has been promised help with it. */
function escorting(game: Game): Hint | null {
  const { now, objects, nearby, names, scenario, obligations, commands } = game;
  for (const { name, carrying } of now.robots) {
    const load = objects.value.get(carrying ?? 0);
    const carry = scenario.kinds[load?.kind ?? ""]?.carry;
    if (!load || !carry || name === game.name) continue;
    const strength = scenario.profiles[name]?.strength ?? 1;
    const isNeeded = carry.robots > 1 || carry.weight > strength || carry.helped_by.length > 0;
    const isPromised = obligations.value.agreed?.object === load.id;
    if (!isPromised && !(isNeeded && nearby.strength.includes(name))) continue;
    const gaps = {
      who: names.robot(name),
      thing: names.thing(load),
      metres: scenario.strength_radius,
    };
    const follow = { label: t("button.follow", gaps), run: () => commands.follow(name) };
    const offer = commands.followed.value === name ? undefined : follow;
    return { text: t(isNeeded ? "escort" : "escort_to_speed", gaps), offer };
  }
  return null;
}

function hintFor(game: Game, request: Request, errand: Errand, isAgreed: boolean): Hint | null {
  const isSearch = errand.wish === "search";
  // Other hints say how to get the way cleared, or what to do meanwhile.
  if (isAgreed && isSearch && isShutOff(game, errand)) return null;
  const hint = errand.thing
    ? aboutThing(game, errand, errand.thing, isAgreed)
    : aboutPlace(game, errand);
  if (hint && isAgreed && isSearch)
    return { ...hint, text: t("share_room", { place: errand.label }) };
  if (!hint || isAgreed || hint.action) return hint;
  const assent = fittingReplies(game, request.line).find(({ messages }) => messages.some(isAssent));
  if (!assent || !game.show.replies || !game.radio.canSpeak) {
    return game.radio.canSpeak ? { ...hint, text: t("answer", { request: hint.text }) } : hint;
  }
  const run = () => {
    game.radio.reply(assent);
    hint.offer?.run();
  };
  return { ...hint, offer: { label: t("button.accept"), run } };
}

function aboutThing(
  game: Game,
  errand: Errand,
  thing: KnownObject,
  isAgreed: boolean,
): Hint | null {
  const { names, nearby } = game;
  const verb = errand.verb ?? CARRY;
  const gaps = { who: names.robot(errand.from), thing: names.thing(thing), verb };
  const isThere = nearby.reach.includes(thing.id);
  const offer = isThere
    ? undefined
    : (walkToThing(game, thing) ?? walkTo(game, errand.label, errand.place));
  const way = wayOf(game, thing, verb);
  if (thing.status === "gone" || thing.status === "collected") return null;
  if (errand.wish === "look") {
    if (thing.seen && !whoCanTell(game, thing).includes(game.name)) {
      return untold(game).includes(thing) ? { text: t("asked_kind", gaps), action: "tell" } : null;
    }
    return isThere ? null : { text: t("asked_kind", gaps), offer };
  }
  // A job that is done may have left the thing as another kind.
  if (thing.seen && thing.kind && !way && !whoCanTell(game, thing).length) return null;
  if (verb === CARRY && isVainToCarry(game, thing)) return null;
  if (errand.wish === "help") {
    if (!isAgreed)
      return { text: t(errand.isOptional ? "called_to_speed" : "called", gaps), offer };
    if (!isThere && !nearby.sensing.includes(thing.id)) return { text: t("go_help", gaps), offer };
    // Either of the two may begin a job, and a person may well be waiting for the other to.
    const canBegin =
      verb !== CARRY && game.subject === thing && prospectOf(game, thing, verb)?.refusal === null;
    const isBegun = game.now.robots.some(({ working }) => working === thing.id);
    return { text: t("helping", gaps), action: canBegin && !isBegun ? verb : undefined };
  }
  if (errand.wish !== "do" || way?.helpers === null || thing.status === "carried") return null;
  if (isThere && way && isOnFloor(thing)) return atHand(game, thing, way);
  return { text: t("asked_to", gaps), offer };
}

function aboutPlace(game: Game, { wish, from, place, label, tick, room }: Errand): Hint | null {
  if (!wish) return null;
  const gaps = { who: game.names.robot(from), place: label };
  const offer = walkTo(game, label, place);
  const isThere = place && distance(place, game.now.me) < THERE_M;
  const hasBeen = (game.visits.ticks.value[room ?? 0] ?? -1) > tick;
  if (wish === "help") return isThere ? null : { text: t("called_vaguely", gaps), offer };
  if (!place || isThere || hasBeen || (wish === "come" && hasMovedOn(game, from, tick)))
    return null;
  if (wish === "search") return { text: t("asked_to_search", gaps), offer };
  return { text: t(wish === "come" ? "asked_to_come" : "asked_to_go", gaps), offer };
}

/** "Follow me" is seldom withdrawn, but a delivery ends it, and so does word of other work. */
function hasMovedOn(game: Game, robot: string, since: number): boolean {
  const delivery = game.latest("progress");
  if (delivery?.object && delivery.tick > since) return true;
  return recent(game.lines.value, since + 1).some(
    ({ from, messages }) =>
      from === robot && messages.some(({ kind }) => kind === "status" || kind === "dropped"),
  );
}
