import { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { shadesOf } from "../../../map/looks/colours";
import { MUTED, PAPER } from "../../../map/palette";
import { along, lengthOf, sharesToFill } from "../../../map/places";
import {
  distance,
  type Look,
  type SceneObject,
  type SceneRobot,
  type Segment,
} from "../../../map/scene";
import { timeLeft } from "../../../map/things";
import { labelHeight, shadow } from "./figures";
import { FACING, modelOf } from "./models";
import { type Lettering, Sign } from "./signs";

const OBSTACLE_WIDTH = 0.8;
/** Thin enough that a robot which stands against it does not look from within. */
const OBSTACLE_DEPTH = 0.5;
const OBSTACLE_RISE = 0.9;
const HIGHEST_LABEL = 0.72;
const PROGRESS_STEPS = 25;

/** A thing of one look, lying free or filling one doorway. */
export class ThingFigure extends Group {
  private readonly label = new Sign();
  private readonly shadow: Mesh;
  private readonly height: number;

  constructor(
    private readonly look: Look,
    size: number,
    private readonly span: Segment | undefined,
  ) {
    super();
    const model = modelOf(look);
    const paint = new MeshLambertMaterial({ vertexColors: true });
    const width = span ? lengthOf(span) : size;
    const unit = model.boundingBox?.max.z ?? 1;
    this.height = unit * (span ? OBSTACLE_RISE : size);
    const shares = span ? sharesToFill(width, OBSTACLE_WIDTH) : [0.5];
    for (const share of shares) {
      const copy = new Mesh(model, paint);
      const tall = OBSTACLE_RISE * (share === 0.5 ? 1 : 0.88);
      if (span) copy.scale.set(OBSTACLE_DEPTH, (1.2 * width) / shares.length, tall);
      else copy.scale.setScalar(size);
      copy.position.y = (share - 0.5) * width;
      this.add(copy);
    }
    if (span) {
      const rail = new MeshLambertMaterial({ color: shadesOf(look.colour).dark });
      this.add(new Mesh(new BoxGeometry(0.12, width, 0.22).translate(0, 0, 0.11), rail));
    }
    // Unseen, and there for the pointer: a click between an animal's legs is a click on the animal.
    const bounds = new BoxGeometry(span ? 0.3 : size, width, this.height);
    const unseen = new MeshBasicMaterial({ visible: false });
    this.shadow = shadow(size * 0.62);
    this.add(new Mesh(bounds.translate(0, 0, this.height / 2), unseen), this.shadow, this.label);
    // A tall thing's label is before it, since above it would be out of the picture from near by.
    this.label.material.depthTest = this.height <= HIGHEST_LABEL;
    this.label.renderOrder = 1;
  }

  show(
    thing: SceneObject,
    carrier: SceneRobot | undefined,
    viewer: SceneRobot,
    isWorkedOn: boolean,
  ) {
    this.place(thing, carrier, viewer);
    this.shadow.visible = !carrier && !this.span;
    this.label.visible = !thing.collected && !thing.faded;
    if (!this.label.visible) return;
    const due = thing.secondsLeft == null ? null : timeLeft(thing.secondsLeft);
    const progress = thing.progress ?? (isWorkedOn ? "unknown" : undefined);
    const lettering: Lettering = {
      text: due ? `${thing.id} · ${due.text}` : `${thing.id}`,
      ink: due?.colour ?? PAPER,
      paper: "#26344a",
      border: MUTED,
      icon: this.look,
      // In steps, since each change paints the sign again.
      progress:
        typeof progress === "number"
          ? Math.round(progress * PROGRESS_STEPS) / PROGRESS_STEPS
          : progress,
    };
    const height = (labelHeight(distance(this.position, viewer)) * 1.35) / this.scale.x;
    this.label.write(lettering, height).position.z = Math.min(this.height + 0.05, HIGHEST_LABEL);
  }

  private place(thing: SceneObject, carrier: SceneRobot | undefined, viewer: SceneRobot): void {
    // A load is drawn small, to see past. So is a delivered thing, which is no obstacle.
    const tallest = carrier?.own ? 0.24 : carrier ? 0.34 : thing.collected ? 0.26 : Infinity;
    this.scale.setScalar(Math.min(1, tallest / this.height));
    if (carrier) {
      const { x, y, heading, own } = carrier;
      const ahead = own ? 0.62 : 0.45;
      this.position.set(
        x + Math.cos(heading) * ahead,
        y + Math.sin(heading) * ahead,
        own ? 0.28 : 0.1,
      );
    } else {
      const { x, y } = this.span ? along(this.span, 0.5) : thing;
      this.position.set(x, y, 0);
    }
    const toViewer = Math.atan2(viewer.y - this.position.y, viewer.x - this.position.x);
    if (this.span) {
      const [x1, y1, x2, y2] = this.span;
      const across = Math.atan2(y2 - y1, x2 - x1) + Math.PI / 2;
      this.rotation.z = Math.cos(across - toViewer) < 0 ? across + Math.PI : across;
    } else {
      this.rotation.z = FACING.includes(this.look.shape) ? toViewer : (carrier?.heading ?? 0);
    }
  }
}
