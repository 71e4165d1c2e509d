import {
  BoxGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
} from "three";
import { t } from "../../../generated/words/map";
import { DOOR, INK, roomColour } from "../../../map/palette";
import { along, lengthOf, roomTitle } from "../../../map/places";
import { contains, type FloorPlan, type PlanDoor, type PlanRoom } from "../../../map/scene";
import { WALL_HEIGHT } from "./building";
import { paint } from "./signs";

const OPENING_HEIGHT = 1.5;
const FRAME_DEPTH = 0.26;
const POST = 0.12;

/** A frame, with the name of the room beyond on each side. Its x axis runs along the wall. */
export class Doorway extends Group {
  /** Shown while the door is closed. */
  readonly leaves: Object3D;

  constructor(
    { map }: FloorPlan,
    readonly door: PlanDoor,
  ) {
    super();
    const [x1, y1, x2, y2] = door.span;
    const [width, middle] = [lengthOf(door.span), along(door.span, 0.5)];
    const turn = Math.atan2(y2 - y1, x2 - x1);
    this.position.set(middle.x, middle.y, 0);
    this.rotation.z = turn;
    const frame = new MeshLambertMaterial({ color: "#4a566b" });
    const lintel = new BoxGeometry(width + POST, FRAME_DEPTH, WALL_HEIGHT - OPENING_HEIGHT + 0.02);
    this.leaves = buildLeaves(width);
    this.add(
      new Mesh(lintel.translate(0, 0, (WALL_HEIGHT + OPENING_HEIGHT) / 2), frame),
      this.leaves,
    );
    for (const side of [-1, 1]) {
      const post = new BoxGeometry(POST, FRAME_DEPTH, OPENING_HEIGHT);
      this.add(new Mesh(post.translate((side * width) / 2, 0, OPENING_HEIGHT / 2), frame));
      const beyond = {
        x: middle.x - Math.sin(turn) * side * 0.3,
        y: middle.y + Math.cos(turn) * side * 0.3,
      };
      const index = map.rooms.findIndex((room) => contains(room, beyond));
      const room = map.rooms[index];
      if (!room) continue;
      const outside = new Group().add(namePlate(room, index + 1, width));
      if (room.private) outside.add(veil(width));
      outside.rotation.z = side > 0 ? 0 : Math.PI;
      this.add(outside);
    }
  }
}

/** An upright sheet that is seen only from the side of negative y. */
function sheet(width: number, height: number, y: number, z: number): PlaneGeometry {
  return new PlaneGeometry(width, height).rotateX(Math.PI / 2).translate(0, y, z);
}

function namePlate(room: PlanRoom, number: number, doorWidth: number): Mesh {
  const limit = room.admits ? ` · ${t("admits", { count: room.admits })}` : "";
  const text = roomTitle(room, number) + limit;
  const map = paint(512, 96, (pen) => {
    const centre = { x: 256, y: 48 };
    pen.box(centre, 512, 96).fill(roomColour(number, 70, 74));
    pen.text(text, centre, pen.fit(text, 62, 480), INK);
  });
  const width = Math.min(doorWidth, 1.7);
  const z = (WALL_HEIGHT + OPENING_HEIGHT) / 2;
  const plate = sheet(width, (width * 96) / 512, -FRAME_DEPTH / 2 - 0.01, z);
  return new Mesh(plate, new MeshBasicMaterial({ map }));
}

/** Without it, a room whose things are hidden would look empty. */
function veil(width: number): Mesh {
  const dark = new MeshBasicMaterial({ color: INK, opacity: 0.88, transparent: true });
  return new Mesh(sheet(width, OPENING_HEIGHT, 0.06, OPENING_HEIGHT / 2), dark);
}

function buildLeaves(width: number): Mesh {
  const map = paint(256, 192, (pen) => {
    pen.box({ x: 128, y: 96 }, 256, 192).fill(DOOR);
    for (const side of [-1, 1]) {
      for (const y of [52, 140]) {
        pen
          .box({ x: 128 + side * 66, y }, 78, 64, 3)
          .fill("#00000018")
          .stroke("#00000040", 2);
      }
      pen.box({ x: 128 + side * 11, y: 96 }, 5, 30, 2).fill(INK);
    }
    pen.box({ x: 128, y: 96 }, 2, 192).fill(INK);
  });
  const slab = new BoxGeometry(width, OPENING_HEIGHT, 0.08).rotateX(Math.PI / 2);
  return new Mesh(slab.translate(0, 0, OPENING_HEIGHT / 2), new MeshLambertMaterial({ map }));
}
