import { HazardsKey, isHazards } from "../../admin/hazards";
import { KindIcon } from "../../map/KindIcon";
import type { Replay } from "../model/Replay";

/** What the things on the map are. */
export function MapKey({ replay }: { replay: Replay }) {
  const { scenario } = replay.recording.header;
  return (
    <>
      {isHazards(scenario) && <HazardsKey ofReadings={replay.viewer.value !== null} />}
      <ul class="kinds" aria-label="Kinds">
        {Object.entries(scenario.kinds).map(([name, kind]) => (
          <li key={name}>
            <KindIcon look={kind} size={20} /> {name}
          </li>
        ))}
      </ul>
    </>
  );
}
