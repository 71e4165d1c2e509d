import { roomAt } from "../../../common/places";
import { RobotBadge } from "../../../common/RobotBadge";
import type { Ended, Summary, ThingTruth } from "../../../generated";
import { t } from "../../../generated/words/debrief";
import { t as play } from "../../../generated/words/play";
import { MapCanvas } from "../../../map/MapCanvas";
import { lookOf, type Scene } from "../../../map/scene";
import type { Game } from "../../Game";
import { Equation, SpeedNote } from "../../parts/Equation";
import { figure, filled } from "../../wording";
import { labelOf } from "./measures";
import { KindCell } from "./ThingTable";

export function Results({ game, ended: { summary, elapsed_s } }: { game: Game; ended: Ended }) {
  if (!summary) return null;
  const { scenario, names } = game;
  const { things } = summary;
  const start: Scene = {
    plan: scenario,
    robots: [],
    objects: things.map(({ object: id, x, y, first_kind }) => {
      return { id, x, y, look: lookOf(scenario, first_kind) };
    }),
  };
  const { width, height } = scenario.map;
  return (
    <>
      <section class="card stack" aria-label={t("score")}>
        <Equation {...summary} />
        <Measures game={game} summary={summary} />
        <p class="muted">{filled(t("quality_means"), { quality: <b>{t("quality")}</b> })}</p>
        <SpeedNote allowed={scenario.duration_s} taken={elapsed_s} />
      </section>
      <section class="card stack">
        <h2>{t("map")}</h2>
        <div class="truth-map" style={{ aspectRatio: String(Math.max(width / height, 0.8)) }}>
          <MapCanvas scene={start} label={t("map_label")} />
        </div>
      </section>
      {things.length > 0 && (
        <section class="card truth">
          <h2>{t("things")}</h2>
          <table>
            <thead>
              <tr>
                <th>{play("table.number")}</th>
                <th>{play("table.kind")}</th>
                <th>{t("where")}</th>
                <th>{t("outcome")}</th>
              </tr>
            </thead>
            <tbody>
              {things.map((thing) => {
                const room = roomAt(scenario.map, thing);
                return (
                  <tr key={thing.object}>
                    <th scope="row">{thing.object}</th>
                    <KindCell game={game} kind={thing.first_kind} />
                    <td>{room ? names.roomLabel(room) : play("table.outside")}</td>
                    <td>{outcomeOf(game, thing)}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}

function outcomeOf({ names, objects }: Game, thing: ThingTruth): string {
  const { object, status, robot, kind, first_kind } = thing;
  const who = robot ? names.who(robot) : "";
  const keys = {
    collected: "delivered",
    carried: "carried",
    gone: robot ? "removed" : "gone",
    missing: "gone",
    resting: objects.value.get(object)?.seen ? "left" : "unfound",
  } as const;
  const outcome = t(`outcome.${keys[status]}`, { who });
  return kind === first_kind ? outcome : t("outcome.changed", { outcome, kind: names.one(kind) });
}

/** A row for each measure, so that a task may have many. */
function Measures({ game, summary: { measures, robots } }: { game: Game; summary: Summary }) {
  const own = Object.entries(robots);
  const rows = new Set([measures, ...Object.values(robots)].flatMap(Object.keys));
  if (rows.size === 0) return null;
  const cell = (value: number | undefined) => (value === undefined ? "" : figure(value));
  return (
    <div class="sideways">
      <table>
        <thead>
          <tr>
            <td />
            <th>{t("whole_team")}</th>
            {own.map(([robot]) => (
              <th key={robot}>
                <RobotBadge name={robot} />{" "}
                {game.names.who(robot) !== robot && game.names.who(robot)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows].map((name) => (
            <tr key={name}>
              <th scope="row">{labelOf(name)}</th>
              <td>
                <b>{cell(measures[name])}</b>
              </td>
              {own.map(([robot, figures]) => (
                <td key={robot}>{cell(figures[name])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
