import { HazardsLegend, isHazards } from "../../admin/hazards";
import { holderName } from "../../admin/parts/Holder";
import type { Scenario } from "../../generated";
import { KindIcon } from "../../map/KindIcon";
import { robotColour } from "../../map/palette";
import { MARK_SIGNS } from "../../map/pieces";
import type { Entry } from "../model/entries";
import type { Track } from "../model/Recording";
import type { Replay } from "../model/Replay";
import { timeOf } from "../model/ticks";

/** Messages closer together than one of this many columns share a stroke. */
const COLUMNS = 1000;
const SIGNS: Partial<Record<Entry["kind"], string>> = {
  lift: "↑",
  put_down: "↓",
  drop: "✕",
  job: "✓",
  fault: "!",
  act: "★",
};
const WORLD_SIGNS: typeof SIGNS = { event: "◆", expiry: "⊘", fault: "!" };

interface Props {
  replay: Replay;
}

/** A lane for each robot. It always shows the truth, and is the scrubber too. */
export function Timeline({ replay }: Props) {
  const { recording, playback, source } = replay;
  // A live timeline grows half a minute at a time, so that its marks stand still.
  const span = source.isLive.value
    ? Math.ceil((playback.end.value + 1) / 600) * 600
    : Math.max(1, recording.lastTick);
  const announcements = recording.entries.filter(({ kind }) => kind === "announcement");
  return (
    <div class="timeline">
      <div class="lanes-window">
        <div class="lanes">
          {recording.tracks.map((track) => (
            <Lane
              key={track.name}
              replay={replay}
              track={track}
              span={span}
              count={recording.entries.length + track.stints.length}
            />
          ))}
          <WorldLane entries={recording.entries} span={span} />
          {announcements.map(({ tick, text }, index) => (
            <span key={index} class="announcement" title={text} style={{ left: at(tick, span) }} />
          ))}
          <Scrubber replay={replay} span={span} />
        </div>
      </div>
      <Legend scenario={recording.header.scenario} entries={recording.entries} span={span} />
    </div>
  );
}

function at(tick: number, span: number): string {
  return `${(100 * tick) / span}%`;
}

/** `count` is there to redraw the lane when the recording has grown. */
function Lane({ replay, track, span }: Props & { track: Track; span: number; count: number }) {
  const entries = replay.recording.entries.filter(({ robot }) => robot === track.name);
  const strokes = (routine: boolean) => {
    const columns = entries
      .filter((entry) => entry.kind === "message" && replay.isRoutine(entry) === routine)
      .map(({ tick }) => Math.round((COLUMNS * tick) / span));
    return [...new Set(columns)].map((x) => (routine ? `M${x} 4v2` : `M${x} 2v6`)).join("");
  };
  const viewer = replay.viewer.value;
  return (
    <div class={viewer === track ? "lane chosen" : "lane"} aria-hidden="true">
      <b style={{ color: robotColour(track.name) }}>{track.name}</b>
      {track.tenures.map(({ tick, seat, presence }, index) => (
        <span
          key={tick}
          class={`tenure tenure-${seat.kind} ${presence === "connected" ? "" : "absent"}`}
          title={holderName(seat)}
          style={{
            left: at(tick, span),
            right: at(span - (track.tenures[index + 1]?.tick ?? span), span),
          }}
        />
      ))}
      {track.stints.map(
        ({ tick, object }, index) =>
          object && (
            <span
              key={index}
              class="stint"
              style={{
                left: at(tick, span),
                right: at(
                  span - (track.stints[index + 1]?.tick ?? replay.recording.lastTick),
                  span,
                ),
              }}
            />
          ),
      )}
      <svg viewBox={`0 0 ${COLUMNS} 10`} preserveAspectRatio="none" aria-hidden="true">
        <path d={strokes(true) + strokes(false)} stroke={robotColour(track.name)} />
      </svg>
      {entries.map(({ tick, kind, truth, look }, index) => {
        const isCollection = kind === "collection" && truth;
        const icon = kind === "collection" && look && <KindIcon look={look} size={16} />;
        const sign = icon || (isCollection ? MARK_SIGNS[truth] : SIGNS[kind]);
        return (
          sign && (
            <span
              key={index}
              class={`sign sign-${kind} ${isCollection ? truth : ""}`}
              style={{ left: at(tick, span) }}
            >
              {sign}
            </span>
          )
        );
      })}
    </div>
  );
}

function changesAmong(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ kind, robot }) => !robot && kind in WORLD_SIGNS);
}

/** What happened by itself. There is no lane until something does. */
function WorldLane({ entries, span }: { entries: readonly Entry[]; span: number }) {
  const changes = changesAmong(entries);
  if (changes.length === 0) return null;
  return (
    <div class="lane world" aria-hidden="true">
      {changes.map(({ tick, kind }, index) => (
        <span key={index} class={`sign sign-${kind}`} style={{ left: at(tick, span) }}>
          {WORLD_SIGNS[kind]}
        </span>
      ))}
    </div>
  );
}

function Scrubber({ replay: { playback }, span }: Props & { span: number }) {
  const tick = playback.tick.value;
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={timeOf(tick)}
        min={0}
        max={span}
        value={tick}
        onInput={({ currentTarget }) =>
          playback.seek(Math.min(currentTarget.valueAsNumber, playback.end.value))
        }
      />
      <span class="future" style={{ left: at(playback.end.value, span) }} />
      <span class="playhead" style={{ left: at(tick, span) }} />
    </>
  );
}

function Legend(props: { scenario: Scenario; entries: readonly Entry[]; span: number }) {
  const { scenario, entries, span } = props;
  const kinds = Object.values(scenario.kinds);
  const carries = isHazards(scenario) || kinds.some(({ carry }) => carry);
  const delivered = entries.find(({ kind, look }) => kind === "collection" && look)?.look;
  const changes = new Set(changesAmong(entries).map(({ kind }) => kind));
  return (
    <div class="legend hint">
      <span class="grow">0:00</span>
      <span>| message</span>
      {carries && <span>{SIGNS.lift} lift</span>}
      {carries && <span>{SIGNS.put_down} put-down</span>}
      {carries && <span>{SIGNS.drop} drop</span>}
      {isHazards(scenario) && <HazardsLegend />}
      {delivered && (
        <span>
          <KindIcon look={delivered} size={14} /> delivery
        </span>
      )}
      {kinds.some(({ actions }) => Object.keys(actions ?? {}).length > 0) && (
        <span>
          <i class="stint" /> job, {SIGNS.job} done
        </span>
      )}
      {entries.some(({ kind }) => kind === "act") && <span>{SIGNS.act} mistake or repair</span>}
      {changes.has("event") && <span>{WORLD_SIGNS.event} event</span>}
      {changes.has("expiry") && <span>{WORLD_SIGNS.expiry} expiry</span>}
      <span>
        <i class="tenure-human" /> person
      </span>
      <span>
        <i class="tenure-controller" /> program
      </span>
      <span>
        <i class="absent" /> away or failed
      </span>
      <span class="grow last">{timeOf(span)}</span>
    </div>
  );
}
