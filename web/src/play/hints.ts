import { counted, listed } from "../common/format";
import { isOnFloor, type KnownObject, markOf, readingBy } from "../common/knowledge";
import { distance, type Point } from "../map/scene";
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
  if (me.voted) return whileFree(game, firstPerson);
  const near = subject?.place && distance(subject.place, me) <= game.scenario.sensing_radius;
  return (near ? besideObject(game, subject) : null) ?? whileFree(game, firstPerson);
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
function whileHelping({ now, objects, obligations, scenario }: Game): Hint | null {
  const { promise } = obligations.value;
  const promised = promise?.job === "help" ? objects.value.get(promise.object ?? 0) : undefined;
  const stay = `Stay within ${scenario.strength_radius} m`;
  for (const robot of now.robots) {
    const load = objects.value.get(robot.carrying ?? 0);
    const near = distance(robot, now.me) <= scenario.strength_radius;
    if (load && (load === promised || (near && (load.weight ?? 1) > 1))) {
      return {
        text: `${robot.name} is carrying object ${load.id}. ${stay} to lend your strength.`,
        walk: near ? undefined : { label: `Catch up with ${robot.name}`, place: robot },
      };
    }
  }
  if (!promised || !isOnFloor(promised)) return null;
  const { id, place } = promised;
  const there = distance(place, now.me) <= scenario.sensing_radius;
  return {
    text: `You offered to help with object ${id}. ${stay} of whoever lifts it.`,
    walk: there ? undefined : { label: `Walk to ${id}`, place },
  };
}

/** Others are waiting for this player, which matters more than whatever lies nearby. */
function whileAwaited(game: Game): Hint | null {
  const { now, obligations, teammates, votes } = game;
  if (!now.me.voted && teammates.length && teammates.every(({ name }) => votes.value[name])) {
    return { text: "All your teammates have voted to finish. Vote too, once you are done." };
  }
  const { promise, requests } = obligations.value;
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
  return distance(object.place, game.now.me) <= game.scenario.sensing_radius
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
    return {
      text: `Object ${id} reads benign. Move on, or select it to ask for a second reading.`,
    };
  }
  if (mark === "disputed") {
    return { text: `Readings of object ${id} disagree. Compare how sure each is, in the table.` };
  }
  const opening = `Object ${id} reads dangerous`;
  const missing = (weight ?? 1) - game.now.me.strength;
  if (missing <= 0)
    return { text: `${opening}. You are strong enough to lift it.`, action: "lift" };
  const needs = `${opening}. Lifting it takes ${counted(missing, "more robot")}`;
  return game.now.me.hearers.length
    ? { text: `${needs}: ask for help.`, action: "help" }
    : { text: `${needs}, but nobody is in radio range. Go and fetch them.` };
}

function whileFree(game: Game, firstPerson: boolean): Hint {
  const { now, teammates, votes, scenario } = game;
  const undecided = teammates.map(({ name }) => name).filter((name) => !votes.value[name]);
  if (now.me.voted) {
    const waiting = `Waiting for ${listed(undecided)}: you can ask those in radio range.`;
    return { text: `You voted to finish. ${undecided.length ? waiting : ""}` };
  }
  if (game.role === "leader" && !game.lines.value.some(({ tone }) => tone === "own")) {
    return { text: "You lead this team. Select a teammate, then pick an order." };
  }
  const objects = [...game.objects.value.values()];
  const left = objects.filter(({ status }) => status !== "collected");
  if (objects.length >= scenario.objects && left.every((object) => markOf(object) === "benign")) {
    return { text: "Nothing left reads dangerous. Vote to finish: a quicker team scores more." };
  }
  if (now.me.destination) return { text: "On your way. Any arrow key takes over." };
  const found = left.find((object) => isOnFloor(object) && markOf(object) === "dangerous");
  if (found)
    return { text: `Object ${found.id} reads dangerous. Select it to see what you can do.` };
  const how = firstPerson
    ? "↑ drives, ← and → turn, or click the floor"
    : "click or tap the map, or use the arrow keys";
  return { text: `Go and find objects to sense: ${how}.` };
}
