import { counted, listed } from "../common/format";
import { isOnFloor, type KnownObject, markOf, readingBy } from "../common/knowledge";
import type { Point } from "../map/scene";
import type { Game } from "./Game";
import { jobOf, type Undertaking } from "./knowledge/requests";

const GOAL = { label: "Walk to the goal", place: { x: 0, y: 0 } };

export type BarAction = "sense" | "lift" | "help" | "share";

/** What a newcomer could do next, and the action bar button that does it. Advice, never a rule. */
export interface Hint {
  text: string;
  action?: BarAction;
  /** Where to go for it, offered as a button. */
  walk?: { label: string; place: Point };
}

export function nextHint(game: Game, firstPerson: boolean): Hint {
  if (!game.show.hints) return { text: "" };
  const { me } = game.now;
  const { subject } = game;
  if (me.handling) return { text: me.handling === "lifting" ? "Lifting…" : "Putting it down…" };
  if (game.motion.stuck) return { text: "Something is in your way. Steer round it with the keys." };
  if (me.carrying !== null) return whileCarrying(game, subject);
  const duty = whileHelping(game) ?? whileAwaited(game);
  if (duty) return duty;
  const near = !me.voted && subject && game.nearby.sensing.includes(subject.id);
  const beside = near ? besideObject(game, subject) : null;
  // Something to do with the object comes before the vote, and mere words about it come after.
  return beside?.action ? beside : (whileEnding(game) ?? beside ?? whileFree(game, firstPerson));
}

export function followHint(game: Game): void {
  const { walk } = nextHint(game, false);
  if (walk) game.commands.goTo(walk.place);
}

function whileCarrying({ now: { me } }: Game, load: KnownObject | undefined): Hint {
  const weight = load?.weight ?? null;
  if (load && markOf(load) === "benign") {
    const text = `Object ${load.id} reads benign. Put down in the goal, a benign one costs a point.`;
    return { text };
  }
  if (me.in_goal) return { text: "You are in the goal. Put the object down.", action: "lift" };
  if (weight === null || weight === 1)
    return { text: `Carry object ${me.carrying} to the goal.`, walk: GOAL };
  const helpers = counted(weight - 1, "teammate");
  return {
    text: `Carry it to the goal. Keep ${helpers} inside your strength ring, or it falls.`,
    walk: GOAL,
  };
}

/** Keeps a promise in mind, and warns a bystander whose strength a load may depend on. */
function whileHelping({ now, objects, obligations, scenario, nearby }: Game): Hint | null {
  const { promise } = obligations.value;
  const promised = promise?.job === "help" ? objects.value.get(promise.object ?? 0) : undefined;
  const stay = `Stay within ${scenario.strength_radius} m`;
  for (const robot of now.robots) {
    const load = objects.value.get(robot.carrying ?? 0);
    const near = nearby.strength.includes(robot.name);
    if (load && (load === promised || (near && (load.weight ?? 1) > 1))) {
      return {
        text: `${robot.name} is carrying object ${load.id}. ${stay} to lend your strength.`,
        walk: near ? undefined : { label: `Catch up with ${robot.name}`, place: robot },
      };
    }
  }
  if (!promised || !isOnFloor(promised)) return null;
  const { id, place } = promised;
  const there = nearby.sensing.includes(id);
  return {
    text: `You offered to help with object ${id}. ${stay} of whoever lifts it.`,
    walk: there ? undefined : { label: `Walk to ${id}`, place },
  };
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
    const what = call.object === null ? "" : ` with object ${call.object}`;
    return { text: `${call.to} needs help${what}. Answer in the radio panel.` };
  }
  const owed = jobs.map((each) =>
    each.job === "sense" ? whileOwingReading(game, each) : whileSentToRoom(game, each),
  );
  return owed.find(Boolean) ?? null;
}

/** Only until the robot is there, or has sensed there: from then on, the objects give the hints. */
function whileSentToRoom(game: Game, { room: number, to }: Undertaking): Hint | null {
  const room = number && game.scenario.map.rooms[number - 1];
  if (!room) return null;
  const [[west, east], [south, north]] = [room.x, room.y];
  const inside = ({ x, y }: Point) => west <= x && x <= east && south <= y && y <= north;
  const sensed = [...game.objects.value.values()].filter((each) => readingBy(each, game.name));
  if (inside(game.now.me) || sensed.some(({ place }) => place && inside(place))) return null;
  const place = { x: (west + east) / 2, y: (south + north) / 2 };
  const text = `${to} asks you to sense the objects in room ${number}.`;
  return { text, walk: { label: `Walk to room ${number}`, place } };
}

function whileOwingReading(game: Game, { object: id, to }: Undertaking): Hint | null {
  const object = game.objects.value.get(id ?? 0);
  if (!object || !isOnFloor(object)) return null;
  const wish = `${to} wants your reading of object ${id}`;
  if (readingBy(object, game.name)) return { text: `${wish}. Share it by radio.`, action: "share" };
  return game.nearby.sensing.includes(object.id)
    ? { text: `${wish}. Sense it.`, action: "sense" }
    : { text: `${wish}.`, walk: { label: `Walk to ${id}`, place: object.place } };
}

function besideObject(game: Game, object: KnownObject): Hint | null {
  const { id, weight } = object;
  if (!readingBy(object, game.name)) {
    return { text: `Object ${id} is close. Sense it to see if it is dangerous.`, action: "sense" };
  }
  const mark = markOf(object);
  if (mark === "benign") {
    const or = canTalk(game) ? ", or select it to ask for a second reading" : "";
    return { text: `Object ${id} reads benign. Move on${or}.` };
  }
  if (mark === "disputed") {
    return { text: `Readings of object ${id} disagree. Compare how sure each is, in the table.` };
  }
  const opening = `Object ${id} reads dangerous`;
  const missing = (weight ?? 1) - game.now.me.strength;
  if (missing <= 0)
    return { text: `${opening}. You are strong enough to lift it.`, action: "lift" };
  const needs = `${opening}. Lifting it takes ${counted(missing, "more robot")}`;
  if (!canTalk(game)) return { text: `${needs}, inside your strength ring.` };
  return game.now.me.hearers.length
    ? { text: `${needs}: ask for help.`, action: "help" }
    : { text: `${needs}, but nobody is in radio range. Go and fetch them.` };
}

function canTalk({ radio, teammates }: Game): boolean {
  return !radio.isOff && teammates.length > 0;
}

function undecided({ teammates, votes }: Game): string[] {
  return teammates.map(({ name }) => name).filter((name) => !votes.value[name]);
}

function whileEnding(game: Game): Hint | null {
  if (game.now.me.voted) {
    const others = undecided(game);
    const ask = canTalk(game) ? ": you can ask those in radio range" : "";
    const waiting = others.length ? ` Waiting for ${listed(others)}${ask}.` : "";
    return { text: `You voted to finish.${waiting}` };
  }
  const objects = [...game.objects.value.values()];
  const isSafe = (each: KnownObject) => each.status === "collected" || markOf(each) === "benign";
  return objects.length >= game.scenario.objects && objects.every(isSafe)
    ? { text: "Nothing left reads dangerous. Vote to finish: a quicker team scores more." }
    : null;
}

/** The others' votes are only a postscript: an idle or absent teammate votes with all to do. */
function whileFree(game: Game, firstPerson: boolean): Hint {
  const isLast = game.teammates.length > 0 && undecided(game).length === 0;
  const votes = isLast ? " The others have voted to finish." : "";
  return { text: nextTask(game, firstPerson) + votes };
}

function nextTask(game: Game, firstPerson: boolean): string {
  if (game.now.me.destination) return "On your way. Any arrow key takes over.";
  const found = [...game.objects.value.values()].find(
    (object) => isOnFloor(object) && markOf(object) === "dangerous",
  );
  if (found) return `Object ${found.id} reads dangerous. Select it to see what you can do.`;
  const hasSpoken = game.lines.value.some(({ tone }) => tone === "own");
  if (game.role === "leader" && canTalk(game) && !hasSpoken) {
    return "You lead this team. Select a teammate, then pick an order.";
  }
  const how = firstPerson
    ? "↑ drives, ← and → turn, or click the floor"
    : "click or tap the map, or use the arrow keys";
  return `Go and find objects to sense: ${how}.`;
}
