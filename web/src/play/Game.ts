import type { Event, SeatState, Show, Template } from "../generated";
import type { Scene } from "../map/scene";
import { Commands } from "./controls/Commands";
import { Draft } from "./controls/Draft";
import { Radio } from "./controls/Radio";
import { SHOW_ALL } from "./embedding";
import { Knowledge } from "./knowledge/Knowledge";
import { Motion } from "./motion/Motion";

/** What the seat knows, with the player's means of acting on it. Every panel is given this. */
export class Game extends Knowledge {
  readonly motion = new Motion(this);
  readonly radio = new Radio(this);
  readonly draft = new Draft(this, this.radio);
  readonly commands = new Commands(this, this.motion, this.radio);
  /** When an event of each type last came during play, on the page's clock. */
  readonly arrivals = new Map<Event["type"], number>();
  /** Changes what the views draw, for a page that knows more than its seat. */
  overlay = (scene: Scene): Scene => scene;
  private readonly listeners = new Set<(event: Event) => void>();

  constructor(
    token: string,
    templates: readonly Template[],
    readonly show: Show = SHOW_ALL,
  ) {
    super(token, templates);
  }

  /** Hears each event of live play, before it is taken in. Returns the function that stops that. */
  listen(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  protected onState(state: SeatState): void {
    this.motion.onState(state);
    this.commands.onState(state);
  }

  protected onEvent(event: Event): void {
    this.arrivals.set(event.type, performance.now());
    for (const listener of this.listeners) listener(event);
    this.commands.onEvent(event);
    this.draft.onEvent(event);
  }
}
