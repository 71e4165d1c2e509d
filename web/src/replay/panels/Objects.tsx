import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Evidence, VerdictWord } from "../../common/Evidence";
import { counted } from "../../common/format";
import type { KnownObject } from "../../common/knowledge";
import type { Verdict } from "../../generated";
import { isTarget } from "../../map/scene";
import { verdictOf } from "../model/entries";
import type { Replay } from "../model/Replay";

interface Row extends Pick<KnownObject, "id" | "status" | "robot" | "weight"> {
  danger: ComponentChildren;
  isReported?: boolean;
}

export function Objects({ replay }: { replay: Replay }) {
  const viewer = replay.viewer.value;
  const rows = viewer ? knownRows(replay) : trueRows(replay);
  const columns = ["Object", viewer ? `What ${viewer.name} knew` : "Truth", "Weight", "Where"];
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
            <td>{row.danger}</td>
            <td>{row.weight ?? <span class="muted">?</span>}</td>
            <td>{whereabouts(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function truthOf(replay: Replay, object: number): Verdict {
  return verdictOf(replay.recording.scene.objects[object - 1]?.dangerous ?? false);
}

function trueRows(replay: Replay): Row[] {
  return replay.trueObjects.value.map(({ object, status, robot }) => {
    const weight = replay.recording.scene.objects[object - 1]?.weight ?? null;
    const danger = <VerdictWord verdict={truthOf(replay, object)} />;
    return { id: object, status, robot, weight, danger };
  });
}

function knownRows(replay: Replay): Row[] {
  const objects = [...replay.known.value.values()].sort((a, b) => a.id - b.id);
  return objects.map((object) => {
    const danger = (
      <>
        {object.truth && (
          <div>
            revealed: <VerdictWord verdict={object.truth} />
          </div>
        )}
        <Evidence object={object} me="" />
      </>
    );
    return { ...object, danger };
  });
}

function tally(replay: Replay): string {
  const collected = replay.trueObjects.value.filter(({ status }) => status === "collected");
  const dangerous = collected.filter(
    ({ object }) => truthOf(replay, object) === "dangerous",
  ).length;
  const total = replay.recording.scene.objects.filter((object) => object.dangerous).length;
  return `Collected so far: ${dangerous} of ${total} dangerous, ${collected.length - dangerous} benign.`;
}

function whereabouts({ status, robot, isReported }: Row): string {
  if (!status) return "only heard of";
  const words = { resting: "on the floor", missing: "gone" };
  const where = status === "resting" || status === "missing" ? words[status] : status;
  if (isReported) return `said to be ${where}`;
  return robot ? `${where} by ${robot}` : where;
}
