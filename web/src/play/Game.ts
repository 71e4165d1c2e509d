import type { Event, SeatState, Show, Template } from "../generated";
import { Commands } from "./controls/Commands";
import { Radio } from "./controls/Radio";
import { SHOW_ALL } from "./embedding";
import { Knowledge } from "./knowledge/Knowledge";
import { Motion } from "./motion/Motion";

/** What the seat knows, with the player's means of acting on it. Every panel is given this. */
export class Game extends Knowledge {
  readonly motion = new Motion(this);
  readonly radio = new Radio(this);
  readonly commands = new Commands(this, this.motion, this.radio);

  constructor(
    token: string,
    templates: readonly Template[],
    readonly show: Show = SHOW_ALL,
  ) {
    super(token, templates);
  }

  protected onState(state: SeatState): void {
    this.motion.onState(state);
    this.commands.onState(state);
  }

  protected onEvent(event: Event): void {
    this.commands.onEvent(event);
  }
}
