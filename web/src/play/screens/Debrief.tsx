import type { ComponentChildren } from "preact";
import { Evidence, VerdictWord } from "../../common/Evidence";
import { clock } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import { trialSession } from "../../common/trial";
import type { Ended, ObjectTruth, Score } from "../../generated";
import { MapCanvas } from "../../map/MapCanvas";
import type { Scene } from "../../map/scene";
import type { Game } from "../Game";
import { MessagePage } from "./MessagePage";

const ENDINGS: Record<Ended["ended_by"], string> = {
  vote: "Everyone voted to finish",
  timeout: "Time ran out",
  stopped: "The experimenter ended the mission",
};

interface Props {
  game: Game;
  ended: Ended;
  title?: string;
  /** The ways onward. */
  children?: ComponentChildren;
}

export function Debrief({ game, ended, title = "Mission over", children }: Props) {
  const { score, objects } = ended;
  const how = `${ENDINGS[ended.ended_by]} after ${clock(ended.elapsed_s)}.`;
  if (!score || !objects)
    return <MessagePage title={title}>{how} Thank you for playing.</MessagePage>;
  const truth: Scene = {
    plan: game.scenario,
    robots: [],
    objects: objects.map(({ object, x, y, dangerous, collected_by }) => {
      const mark = dangerous ? "dangerous" : "benign";
      return { id: object, x, y, mark, collected: collected_by !== null };
    }),
  };
  return (
    <main class="debrief">
      <header>
        <div>
          <h1>{title}</h1>
          <p class="muted">
            {how} Your team collected {score.dangerous_collected} of {score.dangerous_total}{" "}
            dangerous objects. {!children && "Thank you for playing."}
          </p>
        </div>
        {children ?? <WhatNext game={game} />}
      </header>
      <Scoring game={game} score={score} elapsed={ended.elapsed_s} />
      <section class="card stack">
        <h2>Where everything was</h2>
        <div class="truth-map">
          <MapCanvas scene={truth} label="Map of the objects as they started; see the table" />
        </div>
        <p class="muted">Triangles were dangerous. Faded objects were collected.</p>
      </section>
      <section class="card truth">
        <h2>The truth, and what you knew</h2>
        <table>
          <thead>
            <tr>
              {["Object", "Truth", "Weight", "Outcome", "What you knew"].map((heading) => (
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
    </main>
  );
}

/** Only for whoever started this mission from the console: a participant has no business there. */
function WhatNext({ game }: { game: Game }) {
  const session = trialSession(game.token);
  if (!session) return null;
  return (
    <nav class="row" aria-label="What next">
      <a class="button" href={`/replay#session=${session}`}>
        Watch the replay
      </a>
      <a class="button primary" href="/">
        Play again
      </a>
    </nav>
  );
}

function byInterest(a: ObjectTruth, b: ObjectTruth): number {
  const interest = (each: ObjectTruth) => 2 * Number(each.dangerous) + Number(!!each.collected_by);
  return interest(b) - interest(a);
}

function TruthRow({ game, truth }: { game: Game; truth: ObjectTruth }) {
  const { object, dangerous, weight, collected_by } = truth;
  const known = game.objects.value.get(object);
  let outcome = dangerous ? "Missed" : "Rightly left";
  if (collected_by) outcome = `Collected by ${collected_by}${dangerous ? "" : ", by mistake"}`;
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

function Scoring({ game, score, elapsed }: { game: Game; score: Score; elapsed: number }) {
  const figures = [
    ["Quality", score.tqw, "×"],
    ["Speed", score.tsw, "="],
    ["Team score", score.team_score, ""],
  ] as const;
  return (
    <section class="card stack" aria-label="Score">
      <div class="equation">
        {figures.map(([name, value, sign]) => (
          <>
            <p>
              {name} <b>{value.toFixed(2)}</b>
            </p>
            {sign && <span>{sign}</span>}
          </>
        ))}
      </div>
      <table>
        <thead>
          <tr>
            <th>Robot</th>
            <th>Dangerous collected (+1)</th>
            <th>Benign collected (−1)</th>
            <th>Dangerous dropped (−1)</th>
            <th>Quality</th>
          </tr>
        </thead>
        <tbody>
          {score.robots.map((robot) => (
            <tr key={robot.name}>
              <th scope="row">
                <RobotBadge name={robot.name} /> {robot.name === game.name && "you"}
              </th>
              <td>{robot.dangerous_collected}</td>
              <td>{robot.benign_collected}</td>
              <td>{robot.dangerous_dropped}</td>
              <td>{robot.iqw.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">
        <b>Quality</b> adds up each carrier's points, never below zero, and divides by the number of
        dangerous objects ({score.dangerous_total}). The best is 1.
      </p>
      <p class="muted">
        <b>Speed</b> is the time allowed ({clock(game.scenario.duration_s)}) divided by the time
        taken ({clock(elapsed)}), up to 10.
      </p>
    </section>
  );
}
