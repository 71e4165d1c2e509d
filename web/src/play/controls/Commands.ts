import { signal } from "@preact/signals";
import type { KnownObject } from "../../common/knowledge";
import type { ActionInput, DriveInput, Event, SeatState } from "../../generated";
import { t } from "../../generated/words/play";
import { distance, isTarget, type Point, type Target } from "../../map/scene";
import type { Pick } from "../../map/TopView";
import type { Knowledge } from "../knowledge/Knowledge";
import { problem, reasonOf } from "../knowledge/notices";
import { wayTo } from "../knowledge/whereabouts";
import type { Motion } from "../motion/Motion";
import type { Radio } from "./Radio";

type Command = Exclude<ActionInput, DriveInput>;

/** A follower keeps this close, or the post of a doorway could come between the two. */
const TRAILING_M = 0.25;
const FOLLOW_TICKS = 6;
/** A walk to a teammate is aimed again when the teammate has moved this far. */
const STRAYED_M = 1;

/** What to do with an object, once it is in that range. */
interface Job {
  object: number;
  range: "sensing" | "reach";
  command: Command;
}

/** What the player's buttons and clicks do with the robot. The server judges every one. */
export class Commands {
  /** The teammate that the robot keeps up with, for as long as that one carries something. */
  readonly followed = signal<string | null>(null);
  /** The things that the player has set out for. */
  readonly approached = new Set<number>();
  /** The job that was last asked for. */
  verb: string | null = null;
  /** The teammate that the robot walks after, until the radio reaches it. */
  private called: string | null = null;
  private followedAt = -Infinity;
  /** The walk under way, with its action's number and any job at its end. */
  private walk: { to: Point; n: number; job?: Job } | null = null;
  private silenceStops = 0;

  constructor(
    private readonly known: Knowledge,
    private readonly motion: Motion,
    private readonly radio: Radio,
  ) {
    // The page has said that the robot has stopped, so it must not set off again by itself.
    known.link.alive.subscribe((alive) => {
      if (!alive) this.walk = this.called = this.followed.value = null;
    });
  }

  point({ point, target }: Pick): void {
    const isMe = isTarget(target, { name: this.known.name });
    if (target) this.select(isMe ? null : target);
    else this.goTo(point);
    // A click on a doorway means to go there, whatever stands in it.
    const thing = target?.kind === "object" ? this.known.objects.value.get(target.id) : undefined;
    if (thing?.door) this.approach(thing);
  }

  select(target: Target | null): void {
    this.known.selection.value = target;
    this.known.sought.value = null;
    if (target?.kind === "robot") this.radio.addressee.value = target.name;
  }

  goTo({ x, y }: Point): void {
    this.followed.value = this.called = null;
    this.walkTo({ x, y });
  }

  /** Walks up to a thing, which the action bar is then about. */
  approach(thing: KnownObject): void {
    const place = wayTo(this.known, thing);
    this.known.sought.value = thing.id;
    this.approached.add(thing.id);
    if (place) this.goTo(place);
  }

  /** Walks after a teammate, wherever it goes, until the radio reaches it. */
  getInRange(robot: Point & { name: string }): void {
    this.goTo(robot);
    this.called = robot.name;
  }

  follow(robot: string): void {
    this.called = null;
    this.motion.yieldControl();
    this.followed.value = robot;
  }

  work(thing: KnownObject | undefined, verb: string): void {
    if (!thing) {
      const load = this.known.now.me.carrying;
      const refusal = load === null ? t("notice.nothing_near") : t("notice.hands_full");
      this.known.tell(problem(refusal));
      return;
    }
    // A key that is still held would break the job off at once.
    this.motion.steering.releaseAll();
    this.verb = verb;
    this.doWith(thing, "reach", { type: "work", object: thing.id, verb });
  }

  /** With an object, walks over first if it is out of range. */
  sense(object?: KnownObject): void {
    if (object) this.doWith(object, "sensing", { type: "sense" });
    else this.send({ type: "sense" });
  }

  pickUp(object: KnownObject): void {
    this.doWith(object, "reach", { type: "pick_up", object: object.id });
  }

  pickUpOrPutDown(): void {
    const { subject, now } = this.known;
    if (now.me.carrying !== null) this.handle({ type: "put_down" });
    else if (subject) this.pickUp(subject);
    else this.known.tell(problem(t("notice.nothing_near")));
  }

  vote(vote: boolean): void {
    this.send({ type: "finish", vote });
  }

  onEvent(event: Event): void {
    // The refusal says what is in the way, which is all that there is to say of the walk.
    if (event.type === "refused" && event.code === "blocked" && this.walk)
      this.walk.job = undefined;
    if (event.type === "picked_up" || event.type === "unloaded") this.motion.steering.repeat();
  }

  onState({ silence_stops, last_move_n, me }: SeatState): void {
    this.keepUp();
    this.closeIn();
    const wasStopped = silence_stops > this.silenceStops;
    this.silenceStops = silence_stops;
    if (this.motion.steering.inControl) this.walk = null;
    const { walk } = this;
    if (wasStopped) {
      // The link faltered too briefly for the player to be told, so what they asked for goes on.
      if (walk) this.walkTo(walk.to, walk.job);
      else this.motion.steering.repeat();
    } else if (walk && (last_move_n ?? 0) >= walk.n && !me.destination) {
      this.walk = null;
      if (walk.job) this.finish(walk.job);
    }
  }

  private keepUp(): void {
    const { now, scenario } = this.known;
    const leader = now.robots.find(({ name }) => name === this.followed.value);
    if (!leader?.carrying || this.motion.steering.inControl) {
      this.followed.value = null;
    } else if (now.tick - this.followedAt >= FOLLOW_TICKS) {
      const isBehind = distance(leader, now.me) > 2 * scenario.robot_radius + TRAILING_M;
      if (!isBehind) return;
      this.followedAt = now.tick;
      this.walkTo({ x: leader.x, y: leader.y });
    }
  }

  private closeIn(): void {
    const { now } = this.known;
    const mate = now.robots.find(({ name }) => name === this.called);
    if (!mate || !this.walk || now.me.hearers.includes(mate.name)) this.called = null;
    else if (!this.motion.steering.inControl && distance(mate, this.walk.to) > STRAYED_M)
      this.walkTo({ x: mate.x, y: mate.y });
  }

  private doWith(object: KnownObject, range: Job["range"], command: Command): void {
    const [{ id }, place] = [object, wayTo(this.known, object)];
    this.followed.value = this.called = null;
    if (place && !this.known.nearby[range].includes(id)) {
      this.walkTo(place, { object: id, range, command });
    } else {
      this.handle(command);
    }
  }

  private finish({ object, range, command }: Job): void {
    const { nearby, objects, names } = this.known;
    const thing = names.thing(objects.value.get(object) ?? { id: object });
    if (nearby[range].includes(object)) this.send(command);
    else this.known.tell(problem(t("notice.not_there", { thing })));
  }

  /** Takes the place of whatever was to be done at the end of a walk. */
  private handle(command: Command): void {
    if (this.walk) this.walk.job = undefined;
    this.send(command);
  }

  private async walkTo(to: Point, job?: Job): Promise<void> {
    this.motion.yieldControl();
    const sent = this.send({ type: "go_to", ...to, around_robots: true });
    const walk = { to, job, n: this.known.link.newestN };
    this.walk = walk;
    if (!(await sent) && this.walk === walk) this.walk = null;
  }

  private async send(command: Command): Promise<boolean> {
    const answer = await this.known.link.act(command);
    if (!answer.ok) this.known.tell(problem(reasonOf(answer.error)));
    return answer.ok;
  }
}
