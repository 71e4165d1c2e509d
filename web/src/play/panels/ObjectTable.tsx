import { useEffect, useRef } from "preact/hooks";
import { Evidence, VerdictWord } from "../../common/Evidence";
import { type KnownObject, markOf } from "../../common/knowledge";
import { isTarget } from "../../map/scene";
import type { Game } from "../Game";

const ORDER = { dangerous: 0, disputed: 1, benign: 2, unknown: 3 };

function rank(object: KnownObject): number {
  return object.status === "collected" ? 4 : ORDER[markOf(object)];
}

function Whereabouts({ object: { status, robot }, me }: { object: KnownObject; me: string }) {
  if (status === "resting" || status === null) return null;
  const carried = `with ${robot === me ? "you" : robot}`;
  return <span class="tag">{{ carried, collected: "collected", missing: "moved" }[status]}</span>;
}

function isUnheardOf({ readings, beliefs, claims, weight, status }: KnownObject): boolean {
  const opinions = Object.keys({ ...beliefs, ...claims });
  const untouched = status === "resting" || status === null;
  return !readings.length && !opinions.length && weight === null && untouched;
}

export function ObjectTable({ game }: { game: Game }) {
  const selection = game.selection.value;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!selection) return;
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const objects = [...game.objects.value.values()].sort((a, b) => rank(a) - rank(b) || a.id - b.id);
  const known = objects.filter((object) => !isUnheardOf(object));
  const unsensed = objects.filter(isUnheardOf);
  const collected = objects.filter(({ status }) => status === "collected").length;
  const chip = (object: KnownObject) => (
    <button
      key={object.id}
      type="button"
      class={`object-chip mark-${markOf(object)}`}
      aria-label={`Object ${object.id}`}
      aria-current={isTarget(selection, object)}
      onClick={() => game.commands.select({ kind: "object", id: object.id })}
    >
      {object.id}
    </button>
  );
  return (
    <section class="panel objects">
      <h2>
        Objects <span>{collected} collected</span>
      </h2>
      <div class="scroller" ref={list}>
        {known.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>No.</th>
                <th>Weight</th>
                <th>
                  <span class="visually-hidden">Readings: </span>
                  <VerdictWord verdict="dangerous" /> <VerdictWord verdict="benign" />
                </th>
              </tr>
            </thead>
            <tbody>
              {known.map((object) => (
                <tr key={object.id}>
                  <th scope="row">{chip(object)}</th>
                  <td>{object.weight ?? "?"}</td>
                  <td>
                    <Whereabouts object={object} me={game.name} />{" "}
                    {object.truth && (
                      <b>
                        Truly <VerdictWord verdict={object.truth} />
                      </b>
                    )}
                    <Evidence object={object} me={game.name} opinions={game.show.beliefs} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {unsensed.length > 0 && (
          <div class="unsensed">
            <p class="muted">No readings yet</p>
            {unsensed.map(chip)}
          </div>
        )}
        {objects.length === 0 && <p class="muted unsensed">You have not seen any yet.</p>}
      </div>
    </section>
  );
}
