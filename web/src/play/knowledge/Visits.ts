import type { Signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import { roomAt } from "../../common/places";
import type { PublicScenario } from "../../generated";
import { centreOf, distance, type Point } from "../../map/scene";
import { remembered } from "./remembered";

/** A box may stand on the very middle of a room. */
const MIDDLE_M = 1.2;
const RENEW_TICKS = 2 * TICKS_PER_SECOND;

/** When the robot last had a look round each room. No event says so, and a reload remembers it. */
export class Visits {
  readonly ticks: Signal<Readonly<Record<number, number>>>;

  constructor(token: string) {
    this.ticks = remembered<Readonly<Record<number, number>>>(token, "visits", {});
  }

  note({ map }: PublicScenario, sight: number | null, place: Point, tick: number): void {
    const number = roomAt(map, place) ?? 0;
    const room = map.rooms[number - 1];
    if (!room || tick - (this.ticks.peek()[number] ?? -Infinity) < RENEW_TICKS) return;
    const corners = room.x.flatMap((x) => room.y.map((y) => ({ x, y })));
    const seesAll = corners.every((corner) => distance(corner, place) <= (sight ?? Infinity));
    if (seesAll || distance(centreOf(room), place) <= MIDDLE_M) {
      this.ticks.value = { ...this.ticks.peek(), [number]: tick };
    }
  }
}
