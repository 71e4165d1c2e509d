import { isOnFloor, type KnownObject, markOf, readingBy } from "../../../common/knowledge";
import { t } from "../../../generated/words/hazards";
import { t as general } from "../../../generated/words/hint";
import { t as play } from "../../../generated/words/play";
import { centreOf, contains, distance } from "../../../map/scene";
import type { Game } from "../../Game";
import { jobOf, type Undertaking } from "../../knowledge/requests";
import { isSearched, placeCentre, roomNumbers, roomOf } from "../../knowledge/whereabouts";
import { thingHint, whileWorking } from "../declared/hints";
import { intents } from "../declared/talk";
import { CARRY } from "../declared/ways";
import {
  aboutLoad,
  afterVoting,
  haveOthersVoted,
  howToMove,
  walkTo,
  walkToThing,
  whileHeldUp,
  whileLeading,
  withVotes,
} from "../hints";
import type { Hint, Remainder } from "../TaskPage";
import { isInShare, toShare, whileAskedForFindings, withinShare } from "./share";

export function hint(game: Game, firstPerson: boolean): Hint {
  const { me } = game.now;
  const { subject } = game;
  const first = whileWorking(game) ?? whileHeldUp(game) ?? aboutLoad(game) ?? thingHint(game);
  if (first) return first;
  if (me.carrying !== null) return whileCarrying(game, me.carrying, subject);
  const duty = whileHelping(game) ?? whileAwaited(game) ?? whileAskedForFindings(game);
  if (duty) return duty;
  const near = !me.voted && subject && !subject.kind && game.nearby.sensing.includes(subject.id);
  const beside = near ? besideObject(game, subject) : null;
  const share = onShare(game);
  // One reading is often wrong, so a room is sensed and reported before anything leaves it.
  const isEarly = share && near && beside?.action !== "sense" && isInShare(game, subject);
  // Something to do with the object comes before the vote, and mere words about it come after.
  if (beside?.action && !isEarly && !share?.action) return beside;
  return whileEnding(game) ?? share ?? beside ?? withVotes(game, nextTask(game, firstPerson));
}

function onShare(game: Game): Hint | null {
  const hint = withinShare(game);
  return hint?.offer && game.now.me.destination ? { text: general("on_the_way") } : hint;
}

function whileCarrying(game: Game, object: number, load: KnownObject | undefined): Hint {
  const count = (load?.weight ?? 1) - (game.scenario.profiles[game.name]?.strength ?? 1);
  if (load && markOf(load) === "benign") return { text: t("hint.benign_load", { object }) };
  if (game.now.me.in_goal) return { text: t("hint.put_down"), action: CARRY };
  return {
    text: count > 0 ? t("hint.carry_heavy", { count }) : t("hint.carry", { object }),
    offer: walkTo(game, game.names.place(), placeCentre(game)),
  };
}

/** Keeps a promise in mind, and warns a bystander whose strength a load may depend on. */
function whileHelping(game: Game): Hint | null {
  const { now, objects, obligations, scenario, nearby, commands } = game;
  const { promise } = obligations.value;
  const promised = promise?.job === "help" ? objects.value.get(promise.object ?? 0) : undefined;
  const metres = scenario.strength_radius;
  for (const each of now.robots) {
    const load = objects.value.get(each.carrying ?? 0);
    const near = nearby.strength.includes(each.name);
    const others = now.robots.filter(
      (other) => other.name !== game.name && distance(other, each) < metres,
    );
    if (load && (load === promised || (near && (load.weight ?? 1) > others.length))) {
      const robot = game.names.robot(each.name);
      const catchUp = { label: t("hint.catch_up", { robot }), run: () => commands.goTo(each) };
      // A carrier stops short of the radius, so the button comes before it has to.
      const isClose = near && Math.hypot(each.x - now.me.x, each.y - now.me.y) < 0.6 * metres;
      return {
        text: t("hint.escort", { robot, object: load.id, metres }),
        offer: isClose ? undefined : catchUp,
      };
    }
  }
  if (!promised || promised.kind || !isOnFloor(promised)) return null;
  const { id: object, place } = promised;
  const offer = nearby.sensing.includes(object) ? undefined : walkTo(game, `${object}`, place);
  return { text: t("hint.offered", { object, metres }), offer };
}

/** Others are waiting for this player, which matters more than whatever lies nearby. */
function whileAwaited(game: Game): Hint | null {
  const { promise, requests } = game.obligations.value;
  const jobs = [
    ...requests.flatMap((request) => jobOf(request) ?? []),
    ...(promise ? [promise] : []),
  ];
  const call = jobs.find((each) => each.job === "help" && each !== promise);
  if (call) {
    const [robot, { object }] = [askerOf(game, call), call];
    return {
      text: object === null ? t("hint.called", { robot }) : t("hint.called_to", { robot, object }),
    };
  }
  const owed = jobs.map((each) =>
    each.job === "sense" ? whileOwingReading(game, each) : whileSentToRoom(game, each),
  );
  return owed.find(Boolean) ?? null;
}

function askerOf({ names }: Game, { to }: Undertaking): string {
  return names.robot(to ?? "");
}

/** Only until the robot is there, or has sensed there: from then on, the objects give the hints. */
function whileSentToRoom(game: Game, job: Undertaking): Hint | null {
  const room = job.room && game.scenario.map.rooms[job.room - 1];
  if (!job.room || !room) return null;
  const sensed = [...game.objects.value.values()].filter((each) => readingBy(each, game.name));
  if (contains(room, game.now.me) || sensed.some(({ place }) => place && contains(room, place)))
    return null;
  const place = game.names.room(job.room);
  const text = t("hint.sent_to_room", { robot: askerOf(game, job), place });
  return { text, offer: walkTo(game, place, centreOf(room)) };
}

function whileOwingReading(game: Game, job: Undertaking): Hint | null {
  const object = game.objects.value.get(job.object ?? 0);
  if (!object || !isOnFloor(object)) return null;
  const gaps = { robot: askerOf(game, job), object: object.id };
  if (readingBy(object, game.name)) return toShare(game, gaps.robot, t("hint.wanted_share", gaps));
  return game.nearby.sensing.includes(object.id)
    ? { text: t("hint.wanted_sense", gaps), action: "sense" }
    : { text: t("hint.wanted", gaps), offer: walkTo(game, `${object.id}`, object.place) };
}

function besideObject(game: Game, known: KnownObject): Hint | null {
  const { id: object, weight } = known;
  const { canTalk, isHeard } = game.radio;
  if (!readingBy(known, game.name)) return { text: t("hint.sense", { object }), action: "sense" };
  const mark = markOf(known);
  if (mark === "benign")
    return {
      text: t(canTalk && game.radio.hasButtons ? "hint.benign_ask" : "hint.benign", { object }),
    };
  if (mark === "disputed") return { text: t("hint.disputed", { object }) };
  const count = (weight ?? 1) - game.now.me.strength;
  if (count <= 0) return { text: t("hint.lift", { object }), action: CARRY };
  if (isHeard) return { text: t("hint.heavy_ask", { object, count }), action: "ask" };
  return { text: t(canTalk ? "hint.heavy_fetch" : "hint.heavy", { object, count }) };
}

function whileEnding(game: Game): Hint | null {
  const objects = [...game.objects.value.values()].filter(({ kind }) => !kind);
  const isSafe = (each: KnownObject) => each.status === "collected" || markOf(each) === "benign";
  const isDone = objects.length >= game.scenario.objects && objects.every(isSafe);
  return afterVoting(game) ?? (isDone ? { text: t("hint.finish") } : whileCalledOff(game));
}

/** Votes alone may be those of idle teammates, so one of them must also have proposed it. */
function whileCalledOff(game: Game): Hint | null {
  if (!haveOthersVoted(game)) return null;
  const last = game.lines.value.findLast(({ messages }) =>
    messages.some(({ kind }) => kind === "propose_end" || kind === "retract_end"),
  );
  if (!last?.from || last.tone === "own") return null;
  if (!last.messages.some(({ kind }) => kind === "propose_end")) return null;
  return {
    text: t("hint.called_off", { robot: game.names.robot(last.from) }),
    offer: { label: play("header.vote"), run: () => game.commands.vote(true) },
  };
}

/** What reads dangerous comes first, and then the rooms with objects that nobody has sensed. */
export function remaining(game: Game): Remainder {
  const left = [...game.objects.value.values()].filter(
    (each) => !each.kind && each.status !== "collected" && markOf(each) !== "benign",
  );
  const unsensed = left.filter((each) => markOf(each) === "unknown");
  const unseen = (room: number) => !isSearched(game, room);
  const rooms = roomNumbers(game).filter(
    (room) =>
      !game.hearsay.searched.has(room) &&
      (unseen(room) || unsensed.some((each) => roomOf(game, each) === room)),
  );
  const things = left.filter((each) => !unsensed.includes(each) || !roomOf(game, each));
  return { things, rooms };
}

function nextTask(game: Game, firstPerson: boolean): Hint {
  if (game.now.me.destination) return { text: general("on_the_way") };
  const taken = intents(game).map(({ object }) => object);
  const found = [...game.objects.value.values()].find(
    (object) => isOnFloor(object) && markOf(object) === "dangerous" && !taken.includes(object.id),
  );
  if (found) {
    return { text: t("hint.found", { object: found.id }), offer: walkToThing(game, found) };
  }
  return whileLeading(game) ?? { text: t("hint.explore", { how: howToMove(firstPerson) }) };
}
