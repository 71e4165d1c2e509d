import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Alert } from "../admin/parts/Alert";
import type { Replay } from "./model/Replay";
import { timeOf } from "./model/ticks";
import { Log } from "./panels/Log";
import { MapKey } from "./panels/MapKey";
import { Objects } from "./panels/Objects";
import { Perspectives } from "./panels/Perspectives";
import { ReplayMap } from "./panels/ReplayMap";
import { Standing } from "./panels/Standing";
import { Summary } from "./panels/Summary";
import { Timeline } from "./panels/Timeline";
import { Transport } from "./panels/Transport";

const PANELS = ["Log", "Objects", "Result"] as const;

export function Viewer({ replay }: { replay: Replay }) {
  const { source, recording } = replay;
  const problem = source.problem.value;
  const isLive = source.isLive.value;
  const upTo = timeOf(recording.lastTick);
  return (
    <main class="viewer">
      <div class="notices">
        <Alert>{problem && (isLive ? problem : `${problem} It is shown up to ${upTo}.`)}</Alert>
        {!problem && !isLive && !recording.result && (
          <p class="note" role="status">
            This recording stops at {upTo}, before its session's end. It is shown up to there.
          </p>
        )}
      </div>
      <div class="card stack cast">
        <Title replay={replay} />
        <Perspectives replay={replay} />
        <Standing replay={replay} />
        <Notes replay={replay} />
      </div>
      <ReplayMap replay={replay} />
      <Panels replay={replay} />
      <div class="card deck">
        <Transport replay={replay} />
        <Timeline replay={replay} />
      </div>
    </main>
  );
}

function Title({ replay: { source, recording } }: { replay: Replay }) {
  const state = useComputed(() => {
    source.bytes.value;
    if (!source.isLive.value) return null;
    return recording.isPaused ? "paused" : recording.lastTick ? "running" : "waiting";
  }).value;
  const { origin } = source;
  return (
    <div class="wraps">
      <div class="row">
        <h1>{recording.header.scenario.name}</h1>
        {state && <span class={`tag status status-${state}`}>live: {state}</span>}
      </div>
      <p class="hint">{typeof origin === "string" ? origin : origin.name}</p>
    </div>
  );
}

function Notes({ replay }: { replay: Replay }) {
  const viewer = replay.viewer.value;
  return (
    <div class="hint map-key">
      {viewer && (
        <p>
          Only what {viewer.name} had seen and been told by then. The timeline still shows the
          truth.
        </p>
      )}
      <MapKey replay={replay} />
      {viewer?.privileged && <p class="privileged">This controller was also told the truth.</p>}
    </div>
  );
}

function Panels({ replay }: { replay: Replay }) {
  const [panel, setPanel] = useState<(typeof PANELS)[number]>("Log");
  const selection = replay.selection.value;
  useEffect(() => {
    if (selection?.kind === "object") setPanel("Objects");
  }, [selection]);
  return (
    <div class="card panels">
      <div class="row">
        {PANELS.map((name) => (
          <button
            key={name}
            type="button"
            class="small grow"
            aria-pressed={name === panel}
            onClick={() => setPanel(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {panel === "Log" ? (
        <Log replay={replay} seekable />
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section key={panel} class="scrolls" aria-label={panel} tabIndex={0}>
          {panel === "Objects" ? <Objects replay={replay} /> : <Summary replay={replay} />}
        </section>
      )}
    </div>
  );
}
