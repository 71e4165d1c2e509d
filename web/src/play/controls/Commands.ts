import { signal } from "@preact/signals";
import type { KnownObject } from "../../common/knowledge";
import type { ActionInput, DriveInput, Event, SeatState } from "../../generated";
import { isTarget, type Point, type Target } from "../../map/scene";
import type { Pick } from "../../map/TopView";
import type { Knowledge } from "../knowledge/Knowledge";
import { problem } from "../knowledge/notices";
import type { Motion } from "../motion/Motion";
import type { Radio } from "./Radio";

type Command = Exclude<ActionInput, DriveInput>;

/** What to do with an object, once it is in that range. */
interface Job {
  object: number;
  range: "sensing" | "reach";
  command: Command;
}

/** What the player's buttons and clicks do with the robot. The server judges every one. */
export class Commands {
  /** When the sensor last fired, for the pulse that shows it. */
  readonly sensedAt = signal(-Infinity);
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
      if (!alive) this.walk = null;
    });
  }

  point({ point, target }: Pick): void {
    const isMe = isTarget(target, { name: this.known.name });
    if (target) this.select(isMe ? null : target);
    else this.goTo(point);
  }

  select(target: Target | null): void {
    this.known.selection.value = target;
    if (target?.kind === "robot") this.radio.addressee.value = target.name;
  }

  goTo({ x, y }: Point): void {
    this.walkTo({ x, y });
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
    else this.known.tell(problem("No object is near. Walk up to one, or select one."));
  }

  vote(vote: boolean): void {
    this.send({ type: "finish", vote });
  }

  onEvent(event: Event): void {
    if (event.type === "sensed") this.sensedAt.value = performance.now();
    if (event.type === "picked_up" || event.type === "unloaded") this.motion.steering.repeat();
  }

  onState({ silence_stops, last_move_n, me }: SeatState): void {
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

  private doWith({ id, place }: KnownObject, range: Job["range"], command: Command): void {
    if (place && !this.known.nearby[range].includes(id)) {
      this.walkTo(place, { object: id, range, command });
    } else {
      this.handle(command);
    }
  }

  private finish({ object, range, command }: Job): void {
    if (this.known.nearby[range].includes(object)) this.send(command);
    else this.known.tell(problem(`Object ${object} has gone, or something is in the way.`));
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
    if (!answer.ok) this.known.tell(problem(answer.error.message));
    return answer.ok;
  }
}
