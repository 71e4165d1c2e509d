import {
  BoxGeometry,
  CircleGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
} from "three";
import { t } from "../../../generated/words/map";
import { INK, PAPER, robotColour } from "../../../map/palette";
import { MARK_COLOURS, MARK_SIGNS, shorten } from "../../../map/pieces";
import { distance, type SceneObject, type SceneRobot } from "../../../map/scene";
import { flat } from "./building";
import { Sign } from "./signs";

const ROBOT_HEIGHT = 0.72;

const WEIGHT_SHOWN_WITHIN = 3.5;

/** Labels grow with distance, so that far ones shrink on the screen but stay readable. */
export function labelHeight(metresAway: number): number {
  return 0.05 + 0.058 * Math.min(metresAway, 14);
}

export function shadow(radius: number): Mesh {
  const shade = new MeshBasicMaterial({ color: INK, opacity: 0.3, transparent: true });
  return flat(new CircleGeometry(radius, 20), shade, 5);
}

export class RobotFigure extends Group {
  private readonly label = new Sign();
  private readonly bubble = new Sign();

  constructor(name: string, radius: number) {
    super();
    const paint = new MeshLambertMaterial({ color: robotColour(name) });
    const dark = new MeshLambertMaterial({ color: "#222c3c" });
    const drum = (top: number, bottom: number, from: number, to: number) =>
      new CylinderGeometry(radius * top, radius * bottom, to - from, 20)
        .rotateX(Math.PI / 2)
        .translate(0, 0, (from + to) / 2);
    const head = new SphereGeometry(0.15, 16, 12).translate(0, 0, ROBOT_HEIGHT - 0.15);
    const visor = new BoxGeometry(0.1, 0.21, 0.08).translate(0.11, 0, ROBOT_HEIGHT - 0.14);
    const eyes = [-0.05, 0.05].map((y) => {
      const eye = new SphereGeometry(0.022, 8, 6).translate(0.158, y, ROBOT_HEIGHT - 0.14);
      return new Mesh(eye, new MeshBasicMaterial({ color: PAPER }));
    });
    this.add(
      shadow(radius * 1.25),
      new Mesh(drum(1, 1, 0.01, 0.1), dark),
      new Mesh(drum(0.72, 0.96, 0.1, ROBOT_HEIGHT - 0.31), paint),
      new Mesh(drum(0.3, 0.3, ROBOT_HEIGHT - 0.31, ROBOT_HEIGHT - 0.25), dark),
      new Mesh(head, paint),
      new Mesh(visor, dark),
      ...eyes,
      this.label,
      this.bubble,
    );
  }

  show(robot: SceneRobot, viewer: SceneRobot): void {
    const colour = robotColour(robot.name);
    const height = labelHeight(distance(robot, viewer));
    this.position.set(robot.x, robot.y, 0);
    this.rotation.z = robot.heading;
    const text = robot.caption ? `${robot.name} · ${robot.caption}` : robot.name;
    this.label.write({ text, ink: INK, paper: colour }, height).position.z = ROBOT_HEIGHT + 0.04;
    this.bubble.visible = Boolean(robot.speech);
    if (!robot.speech) return;
    const speech = { text: shorten(robot.speech), ink: INK, paper: PAPER, border: colour };
    this.bubble.write(speech, height * 0.85).position.z = ROBOT_HEIGHT + 0.04 + height * 1.1;
  }
}

export class ObjectFigure extends Group {
  private readonly label = new Sign();
  private readonly paint = new MeshLambertMaterial();
  private readonly shadow: Mesh;

  constructor(private readonly size: number) {
    super();
    const box = new BoxGeometry(size, size, size).translate(0, 0, size / 2);
    const edges = new LineSegments(new EdgesGeometry(box), new LineBasicMaterial({ color: INK }));
    this.shadow = shadow(size * 0.85);
    this.add(new Mesh(box, this.paint), edges, this.shadow, this.label);
  }

  show(object: SceneObject, carrier: SceneRobot | undefined, viewer: SceneRobot): void {
    const colour = MARK_COLOURS[object.mark ?? "unknown"];
    this.paint.color.set(colour);
    this.shadow.visible = !carrier;
    this.label.visible = !object.collected;
    // One's own load is drawn small, to see past. A collected object is no obstacle, so lies flat.
    this.scale.setScalar(carrier?.own ? 0.65 : 1);
    if (object.collected) this.scale.z = 0.05;
    this.rotation.z = carrier?.heading ?? 0;
    if (carrier) {
      const ahead = 0.3 + this.size * (carrier.own ? 0.8 : 0.4);
      const { x, y, heading } = carrier;
      this.position.set(x + Math.cos(heading) * ahead, y + Math.sin(heading) * ahead, 0.14);
    } else {
      this.position.set(object.x, object.y, 0);
    }
    const away = distance(this.position, viewer);
    const weight =
      object.weight && away < WEIGHT_SHOWN_WITHIN
        ? `· ${t("weight", { weight: object.weight })}`
        : "";
    const text = `${MARK_SIGNS[object.mark ?? "unknown"]} ${object.id} ${weight}`.trim();
    const height = (labelHeight(away) * 0.9) / this.scale.x;
    this.label.write({ text, ink: colour, paper: INK, border: colour }, height);
    this.label.position.z = this.size + 0.05;
  }
}
