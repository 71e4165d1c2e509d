import { Evidence, VerdictWord } from "../../../common/Evidence";
import { RobotBadge } from "../../../common/RobotBadge";
import type { Ended, ObjectTruth, Score } from "../../../generated";
import { t as debrief } from "../../../generated/words/debrief";
import { t } from "../../../generated/words/hazards";
import { t as play } from "../../../generated/words/play";
import { MapCanvas } from "../../../map/MapCanvas";
import type { Scene } from "../../../map/scene";
import type { Game } from "../../Game";
import { Equation, SpeedNote } from "../../parts/Equation";
import { filled } from "../../wording";

export function Results({
  game,
  ended: { score, objects, elapsed_s },
}: {
  game: Game;
  ended: Ended;
}) {
  if (!score || !objects) return null;
  const truth: Scene = {
    plan: game.scenario,
    robots: [],
    objects: objects.map(({ object, x, y, dangerous, collected_by }) => {
      const mark = dangerous ? "dangerous" : "benign";
      return { id: object, x, y, mark, collected: collected_by !== null };
    }),
  };
  const headings = [
    debrief("thing"),
    t("debrief.truth"),
    t("table.weight"),
    debrief("outcome"),
    t("debrief.knew"),
  ];
  return (
    <>
      <Scoring game={game} score={score} elapsed={elapsed_s} />
      <section class="card stack">
        <h2>{debrief("map")}</h2>
        <div class="truth-map">
          <MapCanvas scene={truth} label={debrief("map_label")} />
        </div>
        <p class="muted">{t("debrief.map_key")}</p>
      </section>
      <section class="card truth">
        <h2>{t("debrief.table")}</h2>
        <table>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {objects.toSorted(byInterest).map((object) => (
              <TruthRow key={object.object} game={game} truth={object} />
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

function byInterest(a: ObjectTruth, b: ObjectTruth): number {
  const interest = (each: ObjectTruth) => 2 * Number(each.dangerous) + Number(!!each.collected_by);
  return interest(b) - interest(a);
}

function TruthRow({ game, truth }: { game: Game; truth: ObjectTruth }) {
  const { object, dangerous, weight, collected_by } = truth;
  const known = game.objects.value.get(object);
  const outcome = collected_by
    ? t(dangerous ? "debrief.right" : "debrief.wrong", { robot: game.names.robot(collected_by) })
    : t(dangerous ? "debrief.missed" : "debrief.left");
  return (
    <tr>
      <th scope="row">{object}</th>
      <td>
        <VerdictWord verdict={dangerous ? "dangerous" : "benign"} />
      </td>
      <td>{weight}</td>
      <td>{outcome}</td>
      <td>{known && <Evidence object={known} me={game.name} />}</td>
    </tr>
  );
}

const COUNTS = ["dangerous_collected", "benign_collected", "dangerous_dropped"] as const;

function Scoring({ game, score, elapsed }: { game: Game; score: Score; elapsed: number }) {
  const meaning = t("debrief.quality_means", { count: score.dangerous_total });
  return (
    <section class="card stack" aria-label={debrief("score")}>
      <Equation quality={score.tqw} tsw={score.tsw} team_score={score.team_score} />
      <table>
        <thead>
          <tr>
            <th>{debrief("robot")}</th>
            {COUNTS.map((count) => (
              <th key={count}>{t(`debrief.${count}`)}</th>
            ))}
            <th>{debrief("quality")}</th>
          </tr>
        </thead>
        <tbody>
          {score.robots.map((robot) => (
            <tr key={robot.name}>
              <th scope="row">
                <RobotBadge name={robot.name} /> {robot.name === game.name && play("you")}
              </th>
              {COUNTS.map((count) => (
                <td key={count}>{robot[count]}</td>
              ))}
              <td>{robot.iqw.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">{filled(meaning, { quality: <b>{debrief("quality")}</b> })}</p>
      <SpeedNote allowed={game.scenario.duration_s} taken={elapsed} />
    </section>
  );
}
