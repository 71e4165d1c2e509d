import { useComputed } from "@preact/signals";
import { Holder } from "../../admin/parts/Holder";
import { RobotBadge } from "../../common/RobotBadge";
import type { Track } from "../model/Recording";
import type { Replay } from "../model/Replay";

/** Chooses between the truth and one robot's knowledge, and says who holds each robot just now. */
export function Perspectives({ replay }: { replay: Replay }) {
  const viewer = replay.viewer.value;
  const radio = (track: Track | null) => (
    <input
      type="radio"
      name="perspective"
      checked={viewer === track}
      onChange={() => {
        replay.viewer.value = track;
      }}
    />
  );
  return (
    <fieldset class="perspectives">
      <legend>Perspective</legend>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: radio() gives the input */}
      <label>
        {radio(null)}
        <b>The truth</b>
      </label>
      {replay.recording.tracks.map((track) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: radio() gives the input
        <label key={track.name}>
          {radio(track)}
          <RobotBadge name={track.name} /> <HolderNow replay={replay} track={track} />
        </label>
      ))}
    </fieldset>
  );
}

function HolderNow({ replay, track }: { replay: Replay; track: Track }) {
  const tenure = useComputed(() => track.tenures[replay.soFar(track.tenures) - 1]).value;
  if (!tenure) return null;
  const { seat, presence } = tenure;
  const profile = replay.recording.header.scenario.profiles[track.name];
  return (
    <span class="grow wraps">
      <Holder seat={seat} privileged={track.privileged} />{" "}
      {presence !== "connected" && <span class="error">{presence} </span>}
      <span class="hint">{[profile?.name, seat.role, seat.label].filter(Boolean).join(" · ")}</span>
    </span>
  );
}
