import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { useTask } from "../../admin/server/useTask";
import type { StudyProps } from "./props";

/** Who is ready for a team, and the experimenter's say in when and with whom they start. */
export function Lab({ study, change }: StudyProps) {
  const [ticked, setTicked] = useState<string[]>([]);
  const [cell, setCell] = useState("");
  const task = useTask();
  const waiting = study.ready;
  const chosen = ticked.filter((id) => waiting.some((person) => person.id === id));
  const toggle = (id: string) => () =>
    setTicked(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  const form = () =>
    task.run(async () => {
      await change("POST", "/groups", { participants: chosen, cell: cell || null });
      setTicked([]);
    });
  return (
    <section class="card stack" aria-labelledby="lobby-heading">
      <div class="row">
        <h2 id="lobby-heading" class="grow">
          Lobby{" "}
          <span class="hint">
            {study.forms_groups === "automatic"
              ? "Groups form as they fill."
              : "You form the groups."}
          </span>
        </h2>
        <button
          type="button"
          class="small"
          aria-pressed={study.hold_start}
          onClick={() => task.run(() => change("PATCH", "", { hold_start: !study.hold_start }))}
        >
          Hold new groups until I start them
        </button>
      </div>
      {waiting.length === 0 && <p class="muted">Nobody is ready and waiting.</p>}
      {waiting.length > 0 && (
        <>
          <div class="row">
            {waiting.map(({ id, recruitment_id }) => (
              <button
                key={id}
                type="button"
                aria-pressed={chosen.includes(id)}
                onClick={toggle(id)}
              >
                {chosen.includes(id) && `${chosen.indexOf(id) + 1}. `}
                {recruitment_id ?? id}
              </button>
            ))}
          </div>
          <div class="row">
            <select
              aria-label="Condition of the group"
              value={cell}
              onChange={(event) => setCell(event.currentTarget.value)}
            >
              <option value="">Next in the balanced order</option>
              {study.cells.map(({ cell, people }) => (
                <option key={cell} value={cell}>
                  {cell} (for {people})
                </option>
              ))}
            </select>
            <button type="button" class="primary" disabled={!chosen.length} onClick={form}>
              Form a group
            </button>
            <span class="hint">
              Choose people in the order of their seats. AI takes any that are left.
            </span>
          </div>
        </>
      )}
      <Alert>{task.problem}</Alert>
    </section>
  );
}
