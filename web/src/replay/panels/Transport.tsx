import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CopyButton } from "../../common/CopyButton";
import { listenToKeys, toEvent } from "../keys";
import type { Replay } from "../model/Replay";
import { POSE_TICKS } from "../model/scene";
import { exactTimeOf, timeOf } from "../model/ticks";
import { linkTo } from "../moment";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
const TRAILS = { Off: 0, "30 s": 30, "2 min": 120, All: Infinity };

export function Transport({ replay }: { replay: Replay }) {
  const { playback, source } = replay;
  const mode = playback.mode.value;
  // Nobody should take this for pausing the session itself.
  const pause = source.isLive.value ? "Pause view" : "Pause";
  const time = useComputed(() => exactTimeOf(playback.tick.value));
  const end = useComputed(() => timeOf(playback.end.value));
  useEffect(() => listenToKeys(replay), [replay]);

  const button = (label: string, key: string, face: string, act: () => void) => (
    <button
      type="button"
      class="small"
      aria-label={label}
      title={`${label} (${key})`}
      onClick={act}
    >
      {face}
    </button>
  );
  return (
    <div class="row transport">
      <button
        type="button"
        class="primary small play"
        title="Space"
        onClick={() => playback.toggle()}
      >
        {mode === "paused" ? "Play" : pause}
      </button>
      {button("Previous event", "P", "« Event", () => toEvent(replay, -1))}
      {button("Step back", "←", "‹ Step", () => playback.step(-POSE_TICKS))}
      {button("Step forward", "→", "Step ›", () => playback.step(POSE_TICKS))}
      {button("Next event", "N", "Event »", () => toEvent(replay, 1))}
      <span class="now">
        <b role="timer">{time}</b> <span class="muted">/ {end}</span>
      </span>
      {source.isLive.value && (
        <button
          type="button"
          class="small"
          aria-pressed={mode === "live"}
          onClick={() => playback.toggleLive()}
        >
          Follow live
        </button>
      )}
      <span class="grow" />
      <label class="row hint">
        Speed
        <select
          class="small"
          value={playback.speed.value}
          onChange={(event) => {
            playback.speed.value = Number(event.currentTarget.value);
          }}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
      </label>
      <label class="row hint">
        Trails
        <select
          class="small"
          value={replay.trailSeconds.value}
          onChange={(event) => {
            replay.trailSeconds.value = Number(event.currentTarget.value);
          }}
        >
          {Object.entries(TRAILS).map(([name, seconds]) => (
            <option key={name} value={seconds}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <CopyButton text={() => linkTo(replay)}>Copy link to this moment</CopyButton>
    </div>
  );
}
