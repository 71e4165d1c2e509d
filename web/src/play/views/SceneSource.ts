import { computed } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import { sceneObjects } from "../../common/knowledge";
import { CAPTION_CHARACTERS, type Ring, type Scene } from "../../map/scene";
import type { Game } from "../Game";
import { recent } from "../knowledge/chat";

const SPEECH_TICKS = 4 * TICKS_PER_SECOND;
const PULSE_MS = 500;

/** Describes each frame for the views. A frame like the last is the same object, and is not drawn. */
export class SceneSource {
  private scene: Scene | null = null;
  private summary = "";
  private frameTime: unknown = null;

  private readonly objects = computed(() => sceneObjects(this.game.objects.value));

  constructor(private readonly game: Game) {}

  readonly frame = (): Scene | null => {
    // The first-person view and its minimap both ask in one frame.
    if (document.timeline.currentTime === this.frameTime) return this.scene;
    this.frameTime = document.timeline.currentTime;
    const scene = this.describe(performance.now());
    const summary = JSON.stringify({ ...scene, plan: null });
    if (summary !== this.summary) this.scene = scene;
    this.summary = summary;
    return this.scene;
  };

  private describe(now: number): Scene {
    const { scenario, motion, lines, selection, commands, nearby, now: state } = this.game;
    const { me, others } = motion.posesAt(now);
    const spoken = recent(lines.value, state.tick - SPEECH_TICKS);
    const robots = [...others, me].map(({ name, x, y, heading }) => {
      const mate = scenario.team.find((each) => each.name === name);
      const speech = spoken.findLast(({ from, tone }) => from === name && tone !== "routine");
      const own = name === me.name;
      const label = mate?.label?.slice(0, CAPTION_CHARACTERS);
      const caption = own ? "you" : (label ?? (mate?.role === "leader" ? "leader" : ""));
      return { name, x, y, heading, own, caption, speech: speech?.text };
    });

    const centre = { x: me.x, y: me.y };
    const radii = {
      radio: scenario.communication_radius,
      strength: scenario.strength_radius,
      sensing: scenario.sensing_radius,
    };
    const rings = (["radio", "strength", "sensing"] as const).flatMap((kind): Ring[] => {
      const radius = radii[kind];
      return radius === null || !this.game.show.rings
        ? []
        : [{ ...centre, kind, radius, label: kind }];
    });
    const pulse = (now - commands.sensedAt.value) / PULSE_MS;
    if (pulse < 1) {
      rings.push({ ...centre, kind: "sensing", radius: radii.sensing * pulse, opacity: 1 - pulse });
    }

    const sight =
      scenario.view_radius === null ? null : { ...centre, radius: scenario.view_radius };
    const objects = this.objects.value
      .filter(({ carrier }) => !carrier || robots.some(({ name }) => name === carrier))
      .map((object) => {
        const unseen = nearby.sight && !object.carrier && !nearby.sight.includes(object.id);
        return unseen ? { ...object, faded: true } : object;
      });
    const goingTo = state.me.destination;
    const destination = goingTo && { x: goingTo[0], y: goingTo[1] };
    return {
      plan: scenario,
      robots,
      objects,
      rings,
      sight,
      destination,
      selection: selection.value,
    };
  }
}
