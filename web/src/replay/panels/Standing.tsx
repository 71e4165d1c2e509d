import { Measures } from "../../admin/parts/Measures";
import { labelsOf } from "../../admin/parts/results";
import { KindIcon } from "../../map/KindIcon";
import { lookOf } from "../../map/scene";
import type { Replay } from "../model/Replay";

/** The score, the order and the radio at this moment. */
export function Standing({ replay }: { replay: Replay }) {
  const { scenario } = replay.recording.header;
  const { measures, wanted, hasRadio } = replay.situation.value;
  return (
    <section class="standing" aria-label="Score so far">
      <Measures measures={measures} labels={labelsOf(scenario)} />
      {wanted && wanted.length > 0 && (
        <p class="hint">
          Still wanted:{" "}
          {wanted.map((kind, index) => (
            <KindIcon key={index} look={lookOf(scenario, kind)} label={kind} />
          ))}
        </p>
      )}
      {!hasRadio && <p class="error">The radio has failed.</p>}
    </section>
  );
}
