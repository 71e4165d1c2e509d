import { percent } from "../../../common/format";
import { RobotBadge } from "../../../common/RobotBadge";
import { t as chat } from "../../../generated/words/chat";
import { t } from "../../../generated/words/hazards";
import { t as task } from "../../../generated/words/task";
import type { Game } from "../../Game";
import { Controls, radioNote, sightNote, TimeAndRole } from "../../parts/briefing";
import { filled, paragraph } from "../../wording";
import { Crew, mechanicsNotes } from "../declared/Instructions";
import { KindCards } from "../declared/KindCards";
import { Illustration } from "./Illustration";

export function Instructions({ game }: { game: Game }) {
  const { scenario, name } = game;
  const sensor = game.latest("started");
  const sensing = {
    metres: scenario.sensing_radius,
    dangerous: sensor ? percent(sensor.dangerous_accuracy) : "…",
    benign: sensor ? percent(sensor.benign_accuracy) : "…",
  };
  const carrying = scenario.team.length > 2 ? "briefing.carry_text" : "briefing.carry_text_for_two";
  const [one, two, three, enter] = [..."123", chat("key.enter")].map((key) => (
    <kbd key={key}>{key}</kbd>
  ));
  // A scenario may give its own, as for any task.
  const ownWord = (key: "title" | "aim") => `task.${key}` in scenario.words && task(key);
  const notes = paragraph(...mechanicsNotes(game));
  return (
    <>
      <div>
        <h2 id="briefing-title">{ownWord("title") || t("briefing.title")}</h2>
        <p>
          {ownWord("aim") ||
            filled(t("briefing.aim", { count: scenario.objects }), {
              robot: <RobotBadge name={name} />,
            })}{" "}
          <TimeAndRole game={game} />
        </p>
      </div>
      {(Object.keys(scenario.profiles).length > 0 || ownWord("aim")) && <Crew game={game} />}
      <ol class="steps">
        <li>
          <Illustration of="sense" />
          <h3>{t("briefing.sense")}</h3>
          {t("briefing.sense_text", sensing)}
        </li>
        <li>
          <Illustration of="talk" />
          <h3>{t("briefing.talk")}</h3>
          {paragraph(
            game.radio.canSpeak && t("briefing.talk_text"),
            radioNote(game),
            sightNote(game),
          )}
        </li>
        <li>
          <Illustration of="carry" />
          <h3>{t("briefing.carry")}</h3>
          {t(carrying, { metres: scenario.strength_radius })}
        </li>
      </ol>
      <KindCards game={game} />
      {notes && <p>{notes}</p>}
      <div class="small-print">
        <section>
          <h3>{t("briefing.score")}</h3>
          <p>{filled(t("briefing.gain"), { points: <b class="benign">+1</b> })}</p>
          <p>{filled(t("briefing.loss"), { points: <b class="dangerous">−1</b> })}</p>
          <p class="muted">
            {paragraph(t("briefing.speed"), t(`briefing.feedback.${scenario.feedback}`))}
          </p>
        </section>
        <Controls game={game}>
          {filled(t(game.radio.hasButtons ? "briefing.keys" : "briefing.keys_typing"), {
            one,
            two,
            three,
            enter,
          })}
        </Controls>
      </div>
    </>
  );
}
