import { signal } from "@preact/signals";
import type { KnownObject } from "../../common/knowledge";
import type { ActionInput, DriveInput, Event } from "../../generated";
import { distance, isTarget, type Point, type Target } from "../../map/scene";
import type { Pick } from "../../map/TopView";
import type { Knowledge } from "../knowledge/Knowledge";
import { problem } from "../knowledge/notices";
import type { Motion } from "../motion/Motion";
import type { Radio } from "./Radio";

type Command = Exclude<ActionInput, DriveInput>;

/** What the player's buttons and clicks do with the robot. The server judges every one. */
export class Commands {
  /** When the sensor last fired, for the pulse that shows it. */
  readonly sensedAt = signal(-Infinity);
  /** What to do on reaching an object that was too far away. */
  private onArrival: { place: Point; command: Command } | null = null;

  constructor(
    private readonly known: Knowledge,
    private readonly motion: Motion,
    private readonly radio: Radio,
  ) {}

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
    this.move({ type: "go_to", x, y });
  }

  /** With an object, walks over first if it is out of range. */
  sense(object?: KnownObject): void {
    this.within(this.known.scenario.sensing_radius, object, { type: "sense" });
  }

  pickUp(object: KnownObject): void {
    this.within(this.known.scenario.reach, object, { type: "pick_up", object: object.id });
  }

  pickUpOrPutDown(): void {
    const { subject, now } = this.known;
    if (now.me.carrying !== null) this.move({ type: "put_down" });
    else if (subject) this.pickUp(subject);
    else this.known.tell(problem("No object is near. Walk up to one, or select one."));
  }

  vote(vote: boolean): void {
    this.send({ type: "finish", vote });
  }

  onEvent(event: Event): void {
    if (event.type === "sensed") this.sensedAt.value = performance.now();
    if (event.type === "picked_up" || event.type === "unloaded") this.motion.steering.repeat();
    if (event.type !== "arrived" || !this.onArrival) return;
    const { place, command } = this.onArrival;
    // An earlier route can end just after this one was asked for.
    if (distance(event, place) > this.known.scenario.reach + 1) return;
    this.onArrival = null;
    this.send(command);
  }

  private within(range: number, object: KnownObject | undefined, command: Command): void {
    if (object?.place && distance(object.place, this.known.now.me) > range) {
      this.goTo(object.place);
      this.onArrival = { place: object.place, command };
    } else {
      this.send(command);
    }
  }

  private move(command: Command): void {
    this.onArrival = null;
    if (command.type === "go_to") this.motion.yieldControl();
    this.send(command);
  }

  private async send(command: Command): Promise<void> {
    const answer = await this.known.link.act(command);
    if (!answer.ok) this.known.tell(problem(answer.error.message));
  }
}
