import { Sensors } from "../../admin/hazards";
import { describeOptions, Holder } from "../../admin/parts/Holder";
import { ResultSummary } from "../../admin/parts/ResultSummary";
import { labelsOf } from "../../admin/parts/results";
import { RobotBadge } from "../../common/RobotBadge";
import type { Replay } from "../model/Replay";
import { timeOf } from "../model/ticks";

/** The session as a whole, whatever the moment: its result, holders and sensors. */
export function Summary({ replay }: { replay: Replay }) {
  const { result, tracks, header, scene } = replay.recording;
  const end = replay.playback.end.value;
  const isLive = replay.source.isLive.value;
  const session = replay.source.session.value;
  return (
    <div class="stack summary">
      {result ? (
        <ResultSummary
          result={session?.result ?? result}
          labels={labelsOf(header.scenario)}
          brokeUp={session?.broke_up}
        />
      ) : (
        <p class="muted">
          {isLive ? "The result comes at the end." : "This recording has no result."}
        </p>
      )}
      <h2>Who held each robot</h2>
      <ul aria-label="Who held each robot">
        {tracks.flatMap(({ name, tenures, privileged }) =>
          tenures.map(({ tick, seat, presence }, index) => (
            <li key={`${name} ${tick}`}>
              <RobotBadge name={name} />{" "}
              <span class="muted">
                {timeOf(tick)} to {timeOf(tenures[index + 1]?.tick ?? end)}
              </span>{" "}
              <Holder seat={seat} privileged={privileged} />
              {presence !== "connected" && <span class="error"> {presence}</span>}
              <div class="hint wraps">{describeOptions(seat)}</div>
            </li>
          )),
        )}
      </ul>
      <Sensors scene={scene} />
      <p class="hint wraps">
        Seed {header.seed}. Recorded {new Date(header.created).toLocaleString()} by TeamCollab{" "}
        {header.teamcollab}, under rules version {header.rules} of the task {header.scenario.task}.
      </p>
    </div>
  );
}
