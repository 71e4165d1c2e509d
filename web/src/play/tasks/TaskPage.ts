import type { FunctionComponent } from "preact";
import type { KnownObject } from "../../common/knowledge";
import type { Ended, Event } from "../../generated";
import type { Ring } from "../../map/scene";
import type { Game } from "../Game";
import type { Notice } from "../knowledge/notices";

/** A button of the action bar. */
export interface BarButton {
  /** What a hint calls it. */
  action: string;
  /** A digit, or a letter that does not drive. */
  key: string;
  label: string;
  disabled?: boolean;
  run(): void;
}

/** What a newcomer could do next. Advice, never a rule. */
export interface Hint {
  text: string;
  /** The action bar's button that does it. */
  action?: string;
  /** A button beside the hint, most often to walk there. */
  offer?: { label: string; run(): void };
}

/** What is still to be done, as far as the seat knows. */
export interface Remainder {
  things: KnownObject[];
  rooms: number[];
}

type Part<More = unknown> = FunctionComponent<{ game: Game } & More>;

/** All that differs between the page of `hazards` and the page of a task that declares its kinds. */
export interface TaskPage {
  Instructions: Part;
  /** In the header, beside the clock. */
  Standing?: Part;
  /** Above the hint. */
  Board?: Part;
  ObjectTable: Part;
  ObjectActions: Part<{ object: KnownObject }>;
  /** Below the orders and questions that every task has. */
  RobotActions: Part<{ name: string }>;
  /** At the start of the action bar. */
  Gauge: Part;
  /** Shown only where the ending has a score. */
  Results: Part<{ ended: Ended }>;
  /** A sentence on the result, for the top of the debrief. */
  headline?(ended: Ended): string;
  /** Whether the rooms are ticked off as they are seen. */
  tracksSearch?: boolean;
  buttons(game: Game): BarButton[];
  hint(game: Game, firstPerson: boolean): Hint;
  remaining(game: Game): Remainder;
  /** For an event of the task's own. */
  notice?(game: Game, event: Event): Notice | null;
  /** The ranges to draw about the player's robot, from the outside in. */
  rings(game: Game, now: number): Omit<Ring, "x" | "y">[];
}
