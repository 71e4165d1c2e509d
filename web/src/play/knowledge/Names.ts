import type { KnownObject } from "../../common/knowledge";
import type { Guide, PublicScenario } from "../../generated";
import { t } from "../../generated/words/play";
import { all } from "../wording";

interface Seat {
  readonly name: string;
  readonly scenario: PublicScenario;
  readonly guide: Guide;
}

/** What robots, things and places are called within a sentence. */
export class Names {
  constructor(private readonly seat: Seat) {}

  /** A robot's own name, or else its letter. Namesakes get both. */
  robot(robot: string): string {
    const { profiles } = this.seat.scenario;
    const name = profiles[robot]?.name;
    if (!name) return robot;
    const isShared = Object.values(profiles).filter((each) => each.name === name).length > 1;
    return isShared ? t("named_robot", { name, robot }) : name;
  }

  /** "A, B and C". */
  robots(robots: readonly string[]): string {
    return all(robots.map((robot) => this.robot(robot)));
  }

  /** "you" for the player, and otherwise the robot's name. */
  who(robot: string): string {
    return robot === this.seat.name ? t("you") : this.robot(robot);
  }

  /** "rock 9", or "object 9" where it has no known kind. */
  thing({ id: number, kind }: Pick<KnownObject, "id"> & { kind?: string | null }): string {
    return kind ? t("numbered_thing", { kind, number }) : t("numbered_object", { number });
  }

  /** The server's sentences go by numbers, as it must not give a thing's true kind away. */
  within(sentence: string, thing: KnownObject | undefined): string {
    if (!thing?.kind) return sentence;
    const plain = this.thing({ id: thing.id }).toLowerCase();
    const start = sentence.toLowerCase().indexOf(plain);
    const rest = sentence.slice(start + plain.length);
    if (start < 0 || /^\d/.test(rest)) return sentence;
    const isPlural = this.seat.guide.kinds[thing.kind]?.is_plural;
    const agreeing = isPlural ? rest.replace(/^ is /, " are ").replace(/^ has /, " have ") : rest;
    return sentence.slice(0, start) + this.thing(thing) + agreeing;
  }

  /** "a rock". */
  one(kind: string): string {
    return this.seat.guide.kinds[kind]?.one ?? kind;
  }

  /** "kitchen", or "room 3". */
  roomLabel(number: number): string {
    return this.seat.scenario.map.rooms[number - 1]?.name ?? t("numbered_room", { number });
  }

  /** "the kitchen", or "room 3". */
  room(number: number): string {
    return this.place(this.roomLabel(number));
  }

  /** A room, a zone or a door by its name, or the goal for none. */
  place(name?: string | null): string {
    const { scenario, guide } = this.seat;
    const called = name ?? scenario.goal;
    if (!called) return t("the_goal");
    return Object.hasOwn(guide.places, called) ? (guide.places[called] ?? called) : called;
  }
}
