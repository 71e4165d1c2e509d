import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { hazardsTally, hiddenTruth, isHazards } from "../../admin/hazards";
import { Evidence, VerdictWord } from "../../common/Evidence";
import { counted } from "../../common/format";
import type { KnownObject } from "../../common/knowledge";
import type { Scenario } from "../../generated";
import { KindIcon } from "../../map/KindIcon";
import { contains, isTarget, lookOf } from "../../map/scene";
import type { Replay } from "../model/Replay";
import { timeOf } from "../model/ticks";

type Facts = "id" | "status" | "place" | "robot" | "weight" | "kind" | "door" | "expires";

interface Row extends Pick<KnownObject, Facts> {
  /** What is so, or is known, of an object that has no kind. */
  verdict: ComponentChildren;
  isReported?: boolean;
  saidRoom?: number | null;
}

export function Objects({ replay }: { replay: Replay }) {
  const { scenario } = replay.recording.header;
  const viewer = replay.viewer.value;
  const rows = viewer ? knownRows(replay) : trueRows(replay);
  const hasWeights = isHazards(scenario);
  const what = viewer ? `What ${viewer.name} knew` : "Truth";
  const columns = ["Object", what, ...(hasWeights ? ["Weight"] : []), "Where"];
  const table = useRef<HTMLTableElement>(null);
  useEffect(() => {
    table.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  }, [replay.selection.value]);
  return (
    <table ref={table} class="objects" aria-label="Objects">
      <caption class="hint">
        {viewer
          ? `${viewer.name} had seen or heard of ${counted(rows.length, "object")}.`
          : tally(replay)}
      </caption>
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} class={isTarget(replay.selection.value, row) ? "selected" : undefined}>
            <th scope="row">{row.id}</th>
            <td>
              <KindIcon look={lookOf(scenario, row.kind)} /> {row.kind ?? row.verdict}
            </td>
            {hasWeights && (
              <td>{row.weight ?? <span class="muted">{row.kind ? "" : "?"}</span>}</td>
            )}
            <td>
              {whereabouts(row, scenario)}
              {row.expires && (row.status === "resting" || row.status === "carried") && (
                <div class="hint">expires at {timeOf(row.expires)}</div>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function trueRows(replay: Replay): Row[] {
  return replay.trueObjects.value.map(({ object: id, x, y, status, robot, ...more }) => {
    const { mark, weight = null } = hiddenTruth(replay.recording.scene, id);
    const { kind = null, door = null, expires = null } = more;
    const verdict = mark && <VerdictWord verdict={mark} />;
    return { id, place: { x, y }, status, robot, weight, kind, door, expires, verdict };
  });
}

function knownRows(replay: Replay): Row[] {
  const objects = [...replay.known.value.values()].sort((a, b) => a.id - b.id);
  return objects.map((object) => {
    const verdict = (
      <>
        {object.truth && (
          <div>
            revealed: <VerdictWord verdict={object.truth} />
          </div>
        )}
        <Evidence object={object} me="" />
      </>
    );
    return { ...object, verdict };
  });
}

function tally({ recording: { header, scene }, trueObjects }: Replay): string {
  return isHazards(header.scenario)
    ? hazardsTally(scene, trueObjects.value)
    : `${counted(trueObjects.value.length, "object")} so far.`;
}

function whereabouts(row: Row, { map }: Scenario): string {
  const { status, place, robot, kind, door, isReported, saidRoom } = row;
  const roomCalled = (number: number) => {
    const name = map.rooms[number - 1]?.name;
    return name ? `the ${name}` : `room ${number}`;
  };
  if (!status) return saidRoom ? `said to be at ${roomCalled(saidRoom)}` : "only heard of";
  const room = kind && place ? 1 + map.rooms.findIndex((each) => contains(each, place)) : 0;
  const where = {
    resting: door ? `blocking the ${door}` : room ? `in ${roomCalled(room)}` : "on the floor",
    carried: "carried",
    collected: kind ? "delivered" : "collected",
    missing: "gone",
    gone: robot ? "removed" : "gone",
  }[status];
  if (isReported) return `said to be ${where}`;
  return robot ? `${where} by ${robot}` : where;
}
