import { useComputed } from "@preact/signals";
import { Evidence, VerdictWord } from "../../../common/Evidence";
import { type KnownObject, markOf } from "../../../common/knowledge";
import { t } from "../../../generated/words/hazards";
import { t as play } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { ObjectChip } from "../../parts/ObjectChip";
import { filled } from "../../wording";
import { Things } from "../declared/ThingTable";
import { intents } from "../declared/talk";

const ORDER = { dangerous: 0, disputed: 1, benign: 2, unknown: 3 };

function rank(object: KnownObject): number {
  return object.status === "collected" ? 4 : ORDER[markOf(object)];
}

function whereaboutsOf(game: Game, id: number): string {
  const { status, robot, saidRoom } = game.objects.value.get(id) ?? {};
  if (status === "carried") return play("table.with", { who: game.names.who(robot ?? "") });
  if (status === "collected" || status === "gone") return play(`table.${status}`);
  const claim = intents(game).find(({ object }) => object === id);
  if (claim) return play("table.claimed", { who: game.names.robot(claim.robot) });
  if (status === "resting") return "";
  if (saidRoom) return play("table.said_in", { place: game.names.room(saidRoom) });
  return status ? play(`table.${status}`) : "";
}

/** Reads the clock through a computed signal, so that it is drawn again only when it changes. */
function Whereabouts({ game, id }: { game: Game; id: number }) {
  const words = useComputed(() => whereaboutsOf(game, id)).value;
  return words ? <span class="tag">{words}</span> : null;
}

function isUnheardOf(object: KnownObject): boolean {
  const { readings, beliefs, claims, weight, status, saidRoom } = object;
  const opinions = Object.keys({ ...beliefs, ...claims });
  const untouched = status === "resting" || (status === null && !saidRoom);
  return !readings.length && !opinions.length && weight === null && untouched;
}

export function ObjectTable({ game }: { game: Game }) {
  const everything = [...game.objects.value.values()];
  const objects = everything
    .filter(({ kind }) => !kind)
    .sort((a, b) => rank(a) - rank(b) || a.id - b.id);
  const known = objects.filter((object) => !isUnheardOf(object));
  const unsensed = objects.filter(isUnheardOf);
  const count = objects.filter(({ status }) => status === "collected").length;
  const chip = (object: KnownObject) => (
    <ObjectChip key={object.id} game={game} object={object} mark={markOf(object)} />
  );
  return (
    <section class="panel objects">
      <h2>
        {play("table.title")} <span>{t("table.collected", { count })}</span>
      </h2>
      <div class="scroller">
        {known.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>{play("table.number")}</th>
                <th>{t("table.weight")}</th>
                <th>
                  <span class="visually-hidden">{t("table.readings")} </span>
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
                    <Whereabouts game={game} id={object.id} />{" "}
                    {object.truth && (
                      <b>
                        {filled(t("table.truly"), {
                          verdict: <VerdictWord verdict={object.truth} />,
                        })}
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
            <p class="muted">{t("table.unsensed")}</p>
            {unsensed.map(chip)}
          </div>
        )}
        <Things game={game} things={everything.filter(({ kind }) => kind)} />
        {everything.length === 0 && <p class="muted unsensed">{play("table.empty")}</p>}
      </div>
    </section>
  );
}
