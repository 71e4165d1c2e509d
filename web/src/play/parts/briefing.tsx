/** The parts of a briefing that are the same for every task. */

import type { ComponentChildren } from "preact";
import { t } from "../../generated/words/briefing";
import type { Game } from "../Game";
import { duration, filled, paragraph } from "../wording";

export function TimeAndRole({ game: { scenario, role } }: { game: Game }) {
  return (
    <>
      {t("time", { time: duration(scenario.duration_s) })}{" "}
      {role && (
        <strong>
          {t(role === "leader" && !scenario.nudges ? "role.leader_typing" : `role.${role}`)}
        </strong>
      )}
    </>
  );
}

export function radioNote({ scenario, radioRange: metres }: Game): string {
  const { codec, hearing, nudges, chat } = scenario;
  if (codec === "silent") return t("radio.off");
  if (metres === 0) return t("radio.mute");
  return paragraph(
    metres === null ? t("radio.everyone") : t("radio.range", { metres }),
    !nudges && t(chat === "free" ? "radio.own_words" : "radio.simple_words"),
    codec !== "english" && t("radio.short"),
    codec === "learned" && t("radio.learned"),
    hearing === "one" && t("radio.one"),
  );
}

export function sightNote({ sight: metres }: Game): string {
  return metres === null ? "" : t("note.sight", { metres });
}

/** `children` are the task's own keys. */
export function Controls({ game, children }: { game: Game; children: ComponentChildren }) {
  const keys = [..."↑←↓→"].flatMap((arrow, index) => [
    index ? " " : "",
    <kbd key={arrow}>{arrow}</kbd>,
  ]);
  const turns = game.scenario.display === "first_person";
  return (
    <section>
      <h3>{t("controls")}</h3>
      <p>{filled(t(turns ? "controls.move_and_turn" : "controls.move"), { keys })}</p>
      <p>{children}</p>
      <p class="muted">
        {paragraph(
          t(game.radio.hasButtons ? "controls.select" : "controls.select_object"),
          game.show.hints && t("controls.hint"),
        )}
      </p>
    </section>
  );
}
