/** What teammates have said of rooms, where that pins down no object's place. */

import type { Event, Message, PublicScenario } from "../generated";
import { lastObject, lineage } from "./kinds";
import { roomAt, roomsBehind } from "./places";

type Rules = Pick<PublicScenario, "map" | "kinds" | "objects" | "most_objects">;

/** Word of a thing that was given no number. */
export interface Tip {
  what: string;
  room: number;
  from: string;
  tick: number;
}

/** It mirrors `teamcollab/protocol/knowledge/hearsay.py`, on the same cases. */
export class Hearsay {
  /** Each lasts until a thing of that kind is seen in that room, or is said to be done. */
  tips: Tip[] = [];
  /** The rooms that are said to be blocked, and by which kind of thing. */
  readonly blocked = new Map<number, string | null>();
  readonly searched = new Set<number>();
  /** The rooms that each obstacle has been seen or said to block. */
  private readonly behind = new Map<number, number[]>();

  constructor(private readonly rules: Rules) {}

  take(event: Event): void {
    if (event.type === "heard") {
      for (const message of event.messages) this.hear(message, event.from, event.tick);
    } else if (event.type === "worked" && event.done) {
      this.unblock(event.object);
    } else if (event.type === "object" && event.kind) {
      if (event.status === "resting") this.dropTips(event.kind, roomAt(this.rules.map, event));
      if (event.door) this.behind.set(event.object, roomsBehind(this.rules.map, event.door));
      else this.unblock(event.object);
    }
  }

  private hear(message: Message, from: string, tick: number): void {
    const object = "object" in message ? message.object : null;
    if ((object ?? 0) > lastObject(this.rules)) return;
    if (message.kind === "did" && object) this.unblock(object);
    const room = "room" in message ? message.room : null;
    if (!room || room > this.rules.map.rooms.length) return;
    if (message.kind === "found" && !object) {
      const { what } = message;
      const isKnown = this.tips.some((tip) => tip.what === what && tip.room === room);
      if (!isKnown) this.tips.push({ what, room, from, tick });
    } else if (message.kind === "blocked") {
      this.blocked.set(room, message.what);
      if (object) this.behind.set(object, [room]);
    } else if (message.kind === "did") {
      this.dropTips(message.what, room);
      const by = this.blocked.get(room);
      if (!message.what || !by || by === message.what) this.blocked.delete(room);
    } else if (message.kind === "done" || message.kind === "room_clear") {
      if (message.kind === "room_clear") this.tips = this.tips.filter((tip) => tip.room !== room);
      this.searched.add(room);
      this.blocked.delete(room);
    }
  }

  private unblock(object: number): void {
    for (const room of this.behind.get(object) ?? []) this.blocked.delete(room);
    this.behind.delete(object);
  }

  private dropTips(kind: string | null, room: number | null): void {
    const line = lineage(this.rules, kind);
    this.tips = this.tips.filter((tip) => tip.room !== room || !line.includes(tip.what));
  }
}
