import { TICKS_PER_SECOND } from "../../common/format";
import { isOnFloor } from "../../common/knowledge";
import type { DriveInput, RobotView, SeatState } from "../../generated";
import { distance } from "../../map/scene";
import type { Knowledge } from "../knowledge/Knowledge";
import { barredDoors } from "../knowledge/whereabouts";
import { Prediction } from "./Prediction";
import { Steering } from "./Steering";
import { Timeline, turnBetween } from "./Timeline";

const FACING_MS = 110;
const FACING_SETTLED = 0.002;
const STUCK_TICKS = 2 * TICKS_PER_SECOND;
const PROGRESS_SHARE = 0.3;

/** Where each robot is drawn: one's own is predicted from the keys, the others are played back. */
export class Motion {
  readonly steering = new Steering({
    topSpeed: () => this.topSpeed(),
    heading: () => this.facing?.heading ?? this.known.now.me.heading,
    drive: (drive) => this.drive(drive),
  });
  private readonly timeline = new Timeline();
  private readonly prediction = new Prediction();
  private facing: { heading: number; at: number } | null = null;
  private lastProgress: SeatState | null = null;

  constructor(private readonly known: Knowledge) {}

  onState(state: SeatState): void {
    this.timeline.add(state, performance.now());
    this.prediction.correct(state.me, state.last_move_n ?? 0, this.timeline.arrivalOf(state.tick));
    this.steering.update();
    const enough = this.known.nearby.speed * PROGRESS_SHARE;
    const from = this.lastProgress?.me;
    if (!from || !state.me.destination || distance(from, state.me) > enough) {
      this.lastProgress = state;
    }
  }

  /** On a route, but getting nowhere. */
  get stuck(): boolean {
    return this.known.now.tick - (this.lastProgress?.tick ?? Infinity) > STUCK_TICKS;
  }

  /** Call on sending anything that replaces the current drive. */
  yieldControl(): void {
    this.steering.yieldControl();
    this.prediction.forget();
    this.lastProgress = null;
  }

  posesAt(now: number): { me: RobotView; others: RobotView[] } {
    const { name, scenario, objects, nearby, now: state } = this.known;
    this.steering.update();
    if (this.topSpeed() === 0) this.prediction.forget();
    const robots = this.timeline.robotsAt(now);
    const played = robots.find((robot) => robot.name === name) ?? state.me;
    const others = robots.filter((robot) => robot !== played);
    const things = [...objects.value.values()].filter(isOnFloor);
    const place = this.prediction.placeAt(now, played, {
      plan: scenario,
      boxes: things.filter(({ door }) => !door).map((thing) => thing.place),
      robots: others,
      barriers: barredDoors(this.known).map(({ span }) => span),
      fullRoom: scenario.map.rooms[(nearby.held_at ?? 0) - 1],
    });
    return { me: { ...state.me, ...place, heading: this.face(played.heading, now) }, others };
  }

  /** The player's own turning shows at once; the server's is eased, so that the view never jumps. */
  private face(target: number, now: number): number {
    const { heading, at } = this.facing ?? { heading: target, at: now };
    const left = turnBetween(target, heading) * Math.exp((at - now) / FACING_MS);
    const eased = target + (Math.abs(left) > FACING_SETTLED ? left : 0);
    this.facing = { heading: this.steering.heading ?? eased, at: now };
    return this.facing.heading;
  }

  private topSpeed(): number {
    const { playing, state } = this.known;
    if (!playing.value || !state.value) return 0;
    // A job roots the robot only until it is told to move, and a lift until it is over.
    const { handling } = state.value.me;
    return handling && handling !== "working" ? 0 : this.known.nearby.speed;
  }

  private drive(drive: DriveInput): void {
    const n = this.known.link.drive(drive);
    this.prediction.drove(n, { x: drive.vx, y: drive.vy }, performance.now());
  }
}
