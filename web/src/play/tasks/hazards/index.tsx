import type { Event, Sensed } from "../../../generated";
import { t } from "../../../generated/words/hazards";
import type { Game } from "../../Game";
import { good, type Notice, plain, problem } from "../../knowledge/notices";
import { Strength } from "../../parts/Strength";
import { FURTHER_KEYS, helpButton, jobButtons, liftButton } from "../declared/buttons";
import { ring } from "../rings";
import type { TaskPage } from "../TaskPage";
import { ObjectActions, RobotActions, shareReadings } from "./Actions";
import { hint, remaining } from "./hints";
import { Instructions } from "./Instructions";
import { ObjectTable } from "./ObjectTable";
import { Results } from "./Results";

const PULSE_MS = 500;
const READINGS_SPELLED_OUT = 3;

/** The paper's mission. Things that have a kind, such as obstacles, are left to the general parts. */
export const HAZARDS: TaskPage = {
  Instructions,
  ObjectTable,
  ObjectActions,
  RobotActions,
  Results,
  hint,
  remaining,
  notice,

  Standing({ game }) {
    if (!game.show.score || game.scenario.feedback !== "on_collect") return null;
    const quality = (game.latest("revealed")?.tqw ?? 0).toFixed(2);
    return <p class="tag">{t("quality", { quality })}</p>;
  },

  Gauge: ({ game }) => (
    <Strength strength={game.now.me.strength} weight={game.subject?.weight ?? null} />
  ),

  headline: ({ score }) =>
    score
      ? t("debrief.collected", {
          collected: score.dangerous_collected,
          count: score.dangerous_total,
        })
      : "",

  buttons(game) {
    const left = () =>
      [...game.objects.value.values()].filter(({ status }) => status !== "collected");
    const share = { label: t("bar.share"), run: () => shareReadings(game, left()) };
    const talk = [
      helpButton(game),
      { action: "share", key: "4", disabled: !game.radio.canSpeak, ...share },
    ];
    return [
      { action: "sense", key: "1", label: t("bar.sense"), run: () => game.commands.sense() },
      liftButton(game),
      ...(game.radio.hasButtons ? talk : []),
      ...jobButtons(game, FURTHER_KEYS),
    ];
  },

  rings(game, now) {
    const { strength_radius, sensing_radius } = game.scenario;
    const pulse = (now - (game.arrivals.get("sensed") ?? -Infinity)) / PULSE_MS;
    const wave = { kind: "sensing", radius: sensing_radius * pulse, opacity: 1 - pulse } as const;
    return [
      ...ring(game, "radio", game.radioRange),
      ...ring(game, "strength", strength_radius),
      ...ring(game, "sensing", sensing_radius),
      ...(pulse < 1 ? [wave] : []),
    ];
  },
};

function notice(game: Game, event: Event): Notice | null {
  if (event.type === "sensed") return sensed(game, event);
  if (event.type !== "revealed") return null;
  const { object, dangerous } = event;
  return dangerous
    ? good(t("notice.was_dangerous", { object }))
    : problem(t("notice.was_benign", { object }));
}

function sensed({ scenario }: Game, { readings }: Sensed): Notice {
  const count = readings.length;
  if (count === 0)
    return problem(t("notice.nothing_to_sense", { metres: scenario.sensing_radius }));
  if (count > READINGS_SPELLED_OUT) return plain(t("notice.many_readings", { count }));
  const said = readings.map(({ object, verdict, confidence }) =>
    t("notice.reading", { object, verdict: t(`verdict.${verdict}`), confidence }),
  );
  return plain(t("notice.readings", { readings: said.join(" · ") }));
}
