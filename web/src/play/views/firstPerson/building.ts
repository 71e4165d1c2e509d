import {
  BoxGeometry,
  type BufferGeometry,
  CircleGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  RingGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { INK, PAPER, roomColour } from "../../../map/palette";
import { goalTitle, roomTitle } from "../../../map/places";
import {
  type Area,
  centreOf,
  contains,
  type FloorPlan,
  type PlanRoom,
  type Point,
} from "../../../map/scene";
import { paint, Sign } from "./signs";

export const WALL_HEIGHT = 1.9;
const HALF_WALL = 0.1;
const SEAM = 0.025;

/** Everything that never moves. The world's z axis points up. */
export function buildBuilding(plan: FloorPlan): { building: Group; walls: Object3D } {
  const walls = buildWalls(plan);
  const building = new Group().add(...buildLights(), walls, ...buildFloor(plan));
  if (!plan.goal) building.add(...buildGoal(plan));
  for (const zone of plan.map.zones ?? []) building.add(...buildZone(zone));
  plan.map.rooms.forEach((room, index) => {
    building.add(...buildRoom(room, index + 1));
  });
  return { building, walls };
}

export function buildLights(): Object3D[] {
  const sky = new HemisphereLight("#ffffff", "#8e98ab", 2.5);
  sky.position.set(0, 0, 1);
  const sun = new DirectionalLight("#fff4e0", 1.3);
  sun.position.set(0.8, 0.35, 1);
  return [sky, sun];
}

/** Things that lie on the floor are painted in `layer` order, since their depths would tie. */
export function flat(geometry: BufferGeometry, material: MeshBasicMaterial, layer: number): Mesh {
  material.depthWrite = false;
  return Object.assign(new Mesh(geometry, material), { renderOrder: layer - 10 });
}

/** A painted pool of light costs nothing, where a lamp a room would cost every pixel. */
function lamplit(middle: string, corners: string): MeshBasicMaterial {
  const map = paint(64, 64, ({ context }) => {
    const glow = context.createRadialGradient(32, 32, 2, 32, 32, 44);
    glow.addColorStop(0, middle);
    glow.addColorStop(1, corners);
    context.fillStyle = glow;
    context.fillRect(0, 0, 64, 64);
  });
  return new MeshBasicMaterial({ map });
}

function buildFloor({ map: { width, height } }: FloorPlan): Object3D[] {
  const floor = flat(
    new PlaneGeometry(width, height),
    new MeshBasicMaterial({ color: "#39465c" }),
    0,
  );
  const seams: BufferGeometry[] = [];
  for (let x = Math.ceil(-width / 2); x < width / 2; x++) {
    seams.push(new PlaneGeometry(SEAM, height).translate(x, 0, 0));
  }
  for (let y = Math.ceil(-height / 2); y < height / 2; y++) {
    seams.push(new PlaneGeometry(width, SEAM).translate(0, y, 0));
  }
  const ink = new MeshBasicMaterial({ color: INK, opacity: 0.16, transparent: true });
  return [floor, flat(mergeGeometries(seams), ink, 4)];
}

function buildGoal({ goal_radius: radius }: FloorPlan): Object3D[] {
  const disc = flat(new CircleGeometry(radius, 64), lamplit("#b4c0d2", "#4c5a72"), 2);
  const rim = new RingGeometry(radius - 0.08, radius, 64);
  const sign = new Sign().write({ text: goalTitle(), ink: INK, paper: PAPER }, 0.5);
  sign.position.z = WALL_HEIGHT + 0.5;
  return [disc, flat(rim, new MeshBasicMaterial({ color: PAPER }), 3), sign];
}

function buildZone(zone: Area & { name: string }): Object3D[] {
  const [width, height] = [zone.x[1] - zone.x[0], zone.y[1] - zone.y[0]];
  const { x, y } = centreOf(zone);
  const patch = (inset: number) =>
    new PlaneGeometry(width - inset, height - inset).translate(x, y, 0);
  const sign = new Sign().write({ text: zone.name.toUpperCase(), ink: INK, paper: PAPER }, 0.5);
  sign.position.set(x, y, WALL_HEIGHT + 0.2);
  // Under a short sight, it is what shows the way back.
  sign.material.fog = false;
  const rim = flat(patch(0), new MeshBasicMaterial({ color: PAPER }), 2);
  return [
    rim,
    flat(patch(Math.min(0.16, width / 4, height / 4)), lamplit("#b4c0d2", "#5d6c86"), 3),
    sign,
  ];
}

function buildRoom(room: PlanRoom, number: number): Object3D[] {
  const { x, y } = room;
  const area = new PlaneGeometry(x[1] - x[0], y[1] - y[0]);
  const floor = flat(area, lamplit(roomColour(number, 42, 56), roomColour(number, 36, 29)), 1);
  floor.position.set((x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0);
  const paper = roomColour(number, 70, 74);
  const sign = new Sign().write({ text: roomTitle(room, number), ink: INK, paper }, 0.6);
  sign.position.copy(floor.position).setZ(WALL_HEIGHT + 0.7);
  return [floor, sign];
}

/** Each face of a wall is a row of panels, in the colour of the room that it looks into. */
function buildWalls({ map }: FloorPlan): InstancedMesh {
  const [east, north] = [map.width / 2, map.height / 2];
  const outer = [
    [-east, north, east, north],
    [east, north, east, -north],
    [east, -north, -east, -north],
    [-east, -north, -east, north],
  ] as const;
  const roomAt = (point: Point) => 1 + map.rooms.findIndex((room) => contains(room, point));
  const panels: { pose: Object3D; colour: string }[] = [];
  for (const [x1, y1, x2, y2] of [...outer, ...map.walls]) {
    const length = Math.hypot(x2 - x1, y2 - y1);
    const [alongX, alongY, count] = [(x2 - x1) / length, (y2 - y1) / length, Math.ceil(length)];
    for (let index = 0; index < count; index++) {
      for (const side of [-1, 1]) {
        const along = ((index + 0.5) * length) / count;
        const out = (by: number) => ({
          x: x1 + alongX * along - alongY * side * by,
          y: y1 + alongY * along + alongX * side * by,
        });
        const room = roomAt(out(0.3));
        const shade = index % 2 ? 0 : 2;
        const face = room ? roomColour(room, 50, 62 + shade) : `hsl(218, 5%, ${68 + shade}%)`;
        const trim = room ? roomColour(room, 70, 78) : "#dbe4f2";
        const bands = [
          [0, 0.14, "#3a4558"],
          [0.14, WALL_HEIGHT - 0.1, face],
          [WALL_HEIGHT - 0.1, WALL_HEIGHT, trim],
        ] as const;
        for (const [bottom, top, colour] of bands) {
          const pose = new Object3D();
          pose.position.set(out(HALF_WALL / 2).x, out(HALF_WALL / 2).y, (bottom + top) / 2);
          pose.rotation.z = Math.atan2(alongY, alongX);
          pose.scale.set(length / count, HALF_WALL, top - bottom);
          pose.updateMatrix();
          panels.push({ pose, colour });
        }
      }
    }
  }
  const walls = new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), panels.length);
  panels.forEach(({ pose, colour }, index) => {
    walls.setMatrixAt(index, pose.matrix);
    walls.setColorAt(index, new Color(colour));
  });
  return walls;
}
