import {
  Color,
  Fog,
  MathUtils,
  type Mesh,
  MeshBasicMaterial,
  type Object3D,
  PerspectiveCamera,
  Plane,
  Raycaster,
  RingGeometry,
  Vector2,
  Vector3,
  Scene as ViewPanel,
  WebGLRenderer,
} from "three";
import { PAPER, RING_COLOURS } from "../../../map/palette";
import { blockedSpan } from "../../../map/places";
import {
  type FloorPlan,
  isOpen,
  isTarget,
  type Point,
  type Scene,
  type SceneRobot,
  type Target,
} from "../../../map/scene";
import type { Pick } from "../../../map/TopView";
import { buildBuilding, flat } from "./building";
import { Doorway } from "./doorways";
import { ObjectFigure, RobotFigure } from "./figures";
import { ThingFigure } from "./ThingFigure";

const SKY = "#131c2b";
const EYE_HEIGHT = 0.9;
/** The gaze dips, so that an object within reach is still in the picture. */
const GAZE_DIP = 0.2;
const HORIZONTAL_FIELD = MathUtils.degToRad(88);
const MIN_VERTICAL_FIELD = 68;
const FLOOR = new Plane(new Vector3(0, 0, 1));

/** Draws scenes through the eyes of the robot marked `own`. Throws where there is no WebGL. */
export class FirstPersonView {
  private readonly renderer: WebGLRenderer;
  private readonly stage = new ViewPanel();
  private readonly camera = new PerspectiveCamera(70, 1, 0.05, 300);
  private readonly walls: Object3D;
  private readonly doorways: Doorway[];
  private readonly robots = new Map<string, RobotFigure>();
  private readonly objects = new Map<number, ObjectFigure>();
  private readonly things = new Map<string, ThingFigure>();
  private readonly circles = new Map<string, Mesh>();
  private readonly shown = new Map<Object3D, Target | null>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly plan: FloorPlan,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    const { building, walls } = buildBuilding(plan);
    this.walls = walls;
    this.doorways = (plan.map.doors ?? []).map((door) => new Doorway(plan, door));
    this.stage.add(building, ...this.doorways);
    this.stage.background = new Color(SKY);
    this.camera.up.set(0, 0, 1);
  }

  draw(scene: Scene): void {
    const viewer = scene.robots.find(({ own }) => own);
    if (!viewer || !this.fit()) return;
    const { x, y, heading } = viewer;
    this.camera.position.set(x, y, EYE_HEIGHT);
    this.camera.lookAt(x + Math.cos(heading), y + Math.sin(heading), EYE_HEIGHT - GAZE_DIP);
    const seen = scene.sight?.radius;
    this.stage.fog ??= seen ? new Fog(SKY, seen * 0.6, seen * 1.4) : new Fog(SKY, 8, 70);

    for (const { door, leaves } of this.doorways) leaves.visible = !isOpen(scene, door);
    for (const thing of this.shown.keys()) thing.visible = false;
    this.shown.clear();
    this.showFigures(scene, viewer);
    for (const { kind, radius, label, ...at } of scene.rings ?? []) {
      if (label) this.showCircle(at, radius, RING_COLOURS[kind], 0.025);
      else this.showCircle(at, 1, RING_COLOURS[kind], 0.06).scale.setScalar(radius);
    }
    if (scene.destination) this.showCircle(scene.destination, 0.16, PAPER, 0.05);
    this.renderer.render(this.stage, this.camera);
  }

  /** Takes pixels from the canvas's top left corner. Pointing at a wall means the floor before it. */
  pick({ x, y }: Point): Pick | null {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new Raycaster();
    caster.params.Line.threshold = 0;
    const at = new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
    caster.setFromCamera(at, this.camera);
    const figures = [...this.shown].filter(([, target]) => target).map(([figure]) => figure);
    const hit = caster
      .intersectObjects([this.walls, ...this.doorways.map(({ leaves }) => leaves), ...figures])
      .find(({ object }) => object.visible);
    if (!hit) {
      const point = caster.ray.intersectPlane(FLOOR, new Vector3());
      return point && { point, target: null };
    }
    const target = (hit.object.parent && this.shown.get(hit.object.parent)) ?? null;
    const point = caster.ray.at(Math.max(0, hit.distance - 0.5), new Vector3());
    return { point, target };
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private showFigures({ robots, objects, selection }: Scene, viewer: SceneRobot): void {
    const { robot_radius, object_size } = this.plan;
    for (const robot of robots) {
      if (robot === viewer) continue;
      const { name } = robot;
      const make = () => new RobotFigure(name, robot_radius);
      this.show(this.robots, name, make, { kind: "robot", name }).show(robot, viewer);
      if (isTarget(selection, robot)) this.showCircle(robot, robot_radius + 0.2, PAPER, 0.04);
    }
    for (const object of objects) {
      const { id, look, collected } = object;
      const span = blockedSpan(this.plan, object);
      // A remembered obstacle stays, or its doorway would look free from afar.
      if (object.faded && !span) continue;
      const carrier = robots.find(({ name }) => name === object.carrier);
      const target: Target | null = collected || carrier?.own ? null : { kind: "object", id };
      let figure: ThingFigure | ObjectFigure;
      if (look) {
        const key = JSON.stringify([id, look.shape, look.colour, look.badge, span]);
        figure = this.show(
          this.things,
          key,
          () => new ThingFigure(look, object_size, span),
          target,
        );
        figure.show(
          object,
          carrier,
          viewer,
          robots.some(({ working }) => working === id),
        );
      } else {
        figure = this.show(this.objects, id, () => new ObjectFigure(object_size), target);
        figure.show(object, carrier, viewer);
      }
      if (target && isTarget(selection, object)) {
        this.showCircle(figure.position, object_size + 0.05, PAPER, 0.04);
      }
    }
  }

  private showCircle(at: Point, radius: number, color: string, width: number): Mesh {
    const make = () =>
      flat(new RingGeometry(radius - width, radius, 72), new MeshBasicMaterial({ color }), 4);
    const circle = this.show(this.circles, `${color} ${radius} ${width}`, make, null);
    circle.position.set(at.x, at.y, 0);
    return circle;
  }

  /** Each thing is made once, and from then on only shown or hidden. */
  private show<Key, Thing extends Object3D>(
    made: Map<Key, Thing>,
    key: Key,
    make: () => Thing,
    target: Target | null,
  ): Thing {
    const thing = made.get(key) ?? make();
    if (!made.has(key)) this.stage.add(thing);
    made.set(key, thing);
    thing.visible = true;
    this.shown.set(thing, target);
    return thing;
  }

  private fit(): boolean {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return false;
    const size = this.renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height) {
      this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
      const vertical = 2 * Math.atan((Math.tan(HORIZONTAL_FIELD / 2) * height) / width);
      this.camera.fov = Math.max(MIN_VERTICAL_FIELD, MathUtils.radToDeg(vertical));
      this.camera.aspect = width / height;
      this.camera.updateProjectionMatrix();
    }
    return true;
  }
}
