import { type Signal, signal } from "@preact/signals";
import { t } from "../../generated/words/play";
import type { Game } from "../Game";
import { problem } from "../knowledge/notices";
import { remembered } from "../knowledge/remembered";

/** On a larger map, seen whole, the pieces cover each other. */
const LEGIBLE_MAP_M = 30;

export function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** Which view the player is in, among those that the scenario and the browser allow. */
export class ViewChoice {
  readonly firstPerson: Signal<boolean>;
  /** Whether the top view shows the robot's surroundings, rather than the whole map. */
  readonly zoomed: Signal<boolean>;
  /** Why there is nothing to play in, where the scenario allows no other view. */
  readonly failure = signal<string | null>(null);

  constructor(private readonly game: Game) {
    const { map, display } = game.scenario;
    this.zoomed = remembered(game.token, "zoomed", Math.max(map.width, map.height) > LEGIBLE_MAP_M);
    this.firstPerson = remembered(game.token, "firstPerson", display === "first_person");
    this.choose(this.firstPerson.peek());
    if (this.firstPerson.peek() && !hasWebGl()) this.fail("no_webgl");
  }

  get switchable(): boolean {
    return this.game.scenario.display === "both";
  }

  toggle(): void {
    if (!this.switchable) return;
    if (this.firstPerson.value || hasWebGl()) this.choose(!this.firstPerson.value);
    else this.fail("no_webgl");
  }

  toggleZoom(): void {
    if (!this.firstPerson.value) this.zoomed.value = !this.zoomed.value;
  }

  fail(reason: "no_webgl" | "not_fetched"): void {
    const cause = t(`view.${reason}`);
    if (this.switchable) {
      this.choose(false);
      this.game.tell(problem(t("view.fallen_back", { cause })));
    } else {
      this.failure.value = t("view.no_other", { cause });
    }
  }

  private choose(firstPerson: boolean): void {
    this.firstPerson.value = firstPerson;
    this.game.motion.steering.setFirstPerson(firstPerson);
  }
}
