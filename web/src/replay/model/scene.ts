import { hiddenTruth, isHazards } from "../../admin/hazards";
import { sceneObjects } from "../../common/knowledge";
import { type PosesRecord, TICKS_PER_SECOND } from "../../generated";
import { hiddenRooms } from "../../map/places";
import {
  CAPTION_CHARACTERS,
  contains,
  distance,
  lookOf,
  type Ring,
  type Scene,
  type SceneObject,
  type SceneRobot,
  type Trail,
} from "../../map/scene";
import type { Track } from "./Recording";
import type { Replay } from "./Replay";
import { countUpTo, latest } from "./ticks";

export const POSE_TICKS = 2;
const SPEECH_TICKS = 3 * TICKS_PER_SECOND;

type Pose = PosesRecord["poses"][number];

/** A gap between two records is rest: the robots moved only in the last ticks before the second. */
export function posesAt(records: readonly PosesRecord[], position: number): PosesRecord | null {
  const count = countUpTo(records, position);
  const [from, to] = [records[count - 1], records[count]];
  if (!from || !to) return from ?? null;
  const start = Math.max(from.tick, to.tick - POSE_TICKS);
  const share = Math.max(0, (position - start) / (to.tick - start));
  const poses = from.poses.map((pose, index) => between(pose, to.poses[index] ?? pose, share));
  return { ...from, poses };
}

function between([x, y, heading]: Pose, to: Pose, share: number): Pose {
  const turn = Math.atan2(Math.sin(to[2] - heading), Math.cos(to[2] - heading));
  return [x + (to[0] - x) * share, y + (to[1] - y) * share, heading + turn * share];
}

export function sceneOf(replay: Replay): Scene {
  const { scenario } = replay.recording.header;
  const viewer = replay.viewer.value;
  const selection = replay.selection.value;
  const robots = robotsInView(replay);
  const ringed = viewer?.name ?? (selection?.kind === "robot" ? selection.name : null);
  const centre = robots.find(({ name }) => name === ringed);
  const profile = scenario.profiles[ringed ?? ""];
  const radius = profile?.sight ?? scenario.view_radius;
  const sight = viewer && centre && radius !== null ? { x: centre.x, y: centre.y, radius } : null;
  const objects = viewer ? knownObjects(replay, robots, sight) : trueObjects(replay);
  const trails = robots
    // Under a limited view, a robot did not see where the others had been.
    .filter(({ own }) => own || !sight)
    .map((robot) => trailOf(replay, replay.recording.track(robot.name), robot));
  const radii = {
    radio: profile?.radio ?? scenario.communication_radius,
    strength: scenario.strength_radius,
    sensing: isHazards(scenario) ? scenario.sensing_radius : null,
  };
  const rings = (["radio", "strength", "sensing"] as const).flatMap((kind): Ring[] => {
    const radius = radii[kind];
    return centre && radius ? [{ x: centre.x, y: centre.y, kind, radius, label: kind }] : [];
  });
  const doors = replay.situation.value.openDoors;
  return { plan: scenario, robots, objects, doors, rings, trails, sight, selection };
}

function robotsInView(replay: Replay): SceneRobot[] {
  const { recording, playback } = replay;
  const viewer = replay.viewer.value;
  const entries = replay.entries.value;
  const now = playback.position.value;
  const record = posesAt(recording.poses, now);
  const inView = viewer && record?.in_view?.[recording.tracks.indexOf(viewer)];
  const spoken = entries
    .slice(countUpTo(entries, now - SPEECH_TICKS), countUpTo(entries, now))
    .filter((entry) => entry.kind === "message" && !replay.isRoutine(entry));
  return recording.tracks.flatMap(({ name, tenures, stints }, index) => {
    const start = recording.scene.robots[index];
    const [x, y, heading] = record?.poses[index] ?? [start?.x ?? 0, start?.y ?? 0, 0];
    const own = name === viewer?.name;
    if (typeof inView === "string" && !own && !inView.includes(name)) return [];
    const said = spoken.findLast(({ robot }) => robot === name);
    const speech =
      ((recording.header.scenario.chat === "free" || said?.isVerbatim) && said?.typed) ||
      said?.text;
    const called = tenures[0]?.seat.label ?? recording.header.scenario.profiles[name]?.name;
    const caption = called?.slice(0, CAPTION_CHARACTERS);
    return { name, x, y, heading, own, caption, speech, working: latest(stints, now)?.object };
  });
}

function trueObjects(replay: Replay): SceneObject[] {
  const { header, scene } = replay.recording;
  return replay.trueObjects.value
    .filter(({ status }) => status !== "gone")
    .map(({ object, x, y, status, robot, kind, door, expires }) => ({
      id: object,
      x,
      y,
      ...hiddenTruth(scene, object),
      look: lookOf(header.scenario, kind),
      door,
      secondsLeft: replay.secondsUntil(expires),
      carrier: status === "carried" && robot ? robot : undefined,
      collected: status === "collected",
    }));
}

function knownObjects(replay: Replay, robots: SceneRobot[], sight: Scene["sight"]): SceneObject[] {
  const { scenario } = replay.recording.header;
  const hidden = sight ? hiddenRooms(scenario, sight) : [];
  return sceneObjects(replay.known.value, scenario)
    .filter(({ carrier }) => !carrier || robots.some(({ name }) => name === carrier))
    .map((object) => {
      const isHidden = !object.door && hidden.some((room) => contains(room, object));
      const isUnseen =
        sight && !object.carrier && (isHidden || distance(object, sight) > sight.radius);
      const secondsLeft = replay.secondsUntil(replay.known.value.get(object.id)?.expires);
      return { ...object, secondsLeft, faded: object.faded || Boolean(isUnseen) };
    });
}

function trailOf(replay: Replay, { name, trail }: Track, head: SceneRobot): Trail {
  const now = replay.playback.position.value;
  const since = now - replay.trailSeconds.value * TICKS_PER_SECOND;
  const points = trail.slice(countUpTo(trail, since), countUpTo(trail, now));
  return { robot: name, points: [...points, head] };
}
