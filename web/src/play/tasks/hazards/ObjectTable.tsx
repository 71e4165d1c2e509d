import { Evidence, VerdictWord } from "../../../common/Evidence";
import { type KnownObject, markOf } from "../../../common/knowledge";
import { t } from "../../../generated/words/hazards";
import { t as play } from "../../../generated/words/play";
import type { Game } from "../../Game";
import { ObjectChip } from "../../parts/ObjectChip";
import { filled } from "../../wording";
import { Things } from "../declared/ThingTable";

const ORDER = { dangerous: 0, disputed: 1, benign: 2, unknown: 3 };

function rank(object: KnownObject): number {
  return object.status === "collected" ? 4 : ORDER[markOf(object)];
}

function Whereabouts({ game, object: { status, robot } }: { game: Game; object: KnownObject }) {
  if (status === "resting" || status === null) return null;
  const who = game.names.who(robot ?? "");
  return (
    <span class="tag">
      {status === "carried" ? play("table.with", { who }) : play(`table.${status}`)}
    </span>
  );
}

function isUnheardOf({ readings, beliefs, claims, weight, status }: KnownObject): boolean {
  const opinions = Object.keys({ ...beliefs, ...claims });
  const untouched = status === "resting" || status === null;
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
                    <Whereabouts game={game} object={object} />{" "}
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
