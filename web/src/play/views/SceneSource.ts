import { computed } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import { sceneObjects, secondsLeft } from "../../common/knowledge";
import { t } from "../../generated/words/play";
import { CAPTION_CHARACTERS, type Scene } from "../../map/scene";
import type { Game } from "../Game";
import { recent } from "../knowledge/chat";
import { roomOfShare } from "../knowledge/share";
import { pageOf } from "../tasks";

const INSET_M = 0.2;
const SPEECH_TICKS = 4 * TICKS_PER_SECOND;

/** Describes each frame for the views. A frame like the last is the same object, and is not drawn. */
export class SceneSource {
  private scene: Scene | null = null;
  private summary = "";
  private frameTime: unknown = null;

  private readonly objects = computed(() =>
    sceneObjects(this.game.objects.value, this.game.scenario),
  );

  /** A dashed line in the player's colour, just inside each room that is theirs to do. */
  private readonly shareOutlines = computed(() => {
    const { share, scenario, name: robot } = this.game;
    return share.value.flatMap((part) => {
      const room = scenario.map.rooms[(roomOfShare(part) ?? 0) - 1];
      if (!room) return [];
      const [west, east] = [room.x[0] + INSET_M, room.x[1] - INSET_M];
      const [south, north] = [room.y[0] + INSET_M, room.y[1] - INSET_M];
      const [xs, ys] = [
        [west, east, east, west, west],
        [south, south, north, north, south],
      ];
      return { robot, dashed: true, points: xs.map((x, index) => ({ x, y: ys[index] ?? 0 })) };
    });
  });

  constructor(private readonly game: Game) {}

  readonly frame = (): Scene | null => {
    // The first-person view and its minimap both ask in one frame.
    if (document.timeline.currentTime === this.frameTime) return this.scene;
    this.frameTime = document.timeline.currentTime;
    const scene = this.game.overlay(this.describe(performance.now()));
    const summary = JSON.stringify({ ...scene, plan: null });
    if (summary !== this.summary) this.scene = scene;
    this.summary = summary;
    return this.scene;
  };

  private describe(now: number): Scene {
    const { game } = this;
    const { scenario, motion, lines, selection, nearby, now: state } = game;
    const { me, others } = motion.posesAt(now);
    const spoken = recent(lines.value, state.tick - SPEECH_TICKS);
    const robots = [...others, me].map(({ name, x, y, heading, working }) => {
      const speech = spoken.findLast(({ from, tone }) => from === name && tone !== "routine");
      const [own, caption] = [name === me.name, this.captionOf(name).slice(0, CAPTION_CHARACTERS)];
      return { name, x, y, heading, working, own, caption, speech: speech?.text };
    });

    const centre = { x: me.x, y: me.y };
    const rings = pageOf(game)
      .rings(game, now)
      .map((ring) => ({ ...centre, ...ring }));
    const sight = game.sight === null ? null : { ...centre, radius: game.sight };
    const objects = this.objects.value
      .filter(({ carrier }) => !carrier || robots.some(({ name }) => name === carrier))
      .map((object) => {
        const unseen = nearby.sight && !object.carrier && !nearby.sight.includes(object.id);
        return {
          ...object,
          faded: object.faded || Boolean(unseen),
          progress: object.id === me.working ? state.me.progress : undefined,
          secondsLeft: secondsLeft(game.objects.value.get(object.id), state.tick) ?? undefined,
        };
      });
    const goingTo = state.me.destination;
    const destination = goingTo && { x: goingTo[0], y: goingTo[1] };
    return {
      plan: scenario,
      robots,
      objects,
      doors: game.situation.value.openDoors,
      rings,
      trails: this.shareOutlines.value,
      sight,
      destination,
      selection: selection.value,
    };
  }

  private captionOf(robot: string): string {
    const { scenario, name } = this.game;
    if (robot === name) return t("you");
    const mate = scenario.team.find((each) => each.name === robot);
    const role = mate?.role === "leader" ? t("role.leader") : "";
    return mate?.label ?? scenario.profiles[robot]?.name ?? role;
  }
}
