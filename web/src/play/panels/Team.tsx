import { RobotBadge } from "../../common/RobotBadge";
import { t } from "../../generated/words/play";
import { isTarget } from "../../map/scene";
import type { Game } from "../Game";
import { REQUEST_TICKS, recent } from "../knowledge/chat";
import { lastWordOfPlace } from "../knowledge/errands";

const HOLDERS = {
  human: "team.person",
  remote: "team.ai",
  controller: "team.ai",
  wizard: "team.ai",
} as const;

function loadOf({ objects, names }: Game, number: number, isOwn: boolean): string {
  const load = objects.value.get(number);
  if (load?.kind) return t("team.carrying", { thing: names.thing(load) });
  return t(isOwn ? "team.you_have" : "team.has", { number });
}

/** The room that a teammate out of sight has lately said that it is in. */
function saidPlace({ now, lines, names }: Game, robot: string): string | null {
  if (now.robots.some(({ name }) => name === robot)) return null;
  const said = lastWordOfPlace(recent(lines.value, now.tick - REQUEST_TICKS), robot);
  if (said?.kind !== "whereabouts" || said.area === "outside") return null;
  return t("team.was_in", { place: said.room ? names.room(said.room) : names.place() });
}

export function Team({ game }: { game: Game }) {
  const { scenario, now, votes, selection } = game;
  const near = t(scenario.hearing === "one" ? "team.in_range" : "team.hears");
  const seats = game.link.lobby.value?.seats ?? [];
  return (
    <section class="panel team">
      <h2>{t("team.title")}</h2>
      <ul>
        {scenario.team.map(({ name, label, kind, role }) => {
          const own = name === game.name;
          const carrying = now.robots.find((robot) => robot.name === name)?.carrying;
          const away = seats.some(({ robot, connected }) => robot === name && connected === false);
          const hears = now.me.hearers.includes(name);
          const holder = own ? t("team.you") : (label ?? t(kind ? HOLDERS[kind] : "team.hidden"));
          const profile = scenario.profiles[name];
          // A teammate goes by the name that the hints and the radio use.
          const [first, second] = own ? [holder, profile?.name] : [profile?.name, holder];
          const details = [
            first && second,
            role && t(`role.${role}`),
            carrying && loadOf(game, carrying, own),
            saidPlace(game, name),
            away && t("team.away"),
            ...(profile?.abilities ?? []),
          ];
          return (
            <li key={name}>
              <button
                type="button"
                class="line"
                aria-current={isTarget(selection.value, { name })}
                onClick={() => game.commands.select(own ? null : { kind: "robot", name })}
              >
                <RobotBadge name={name} />
                <span class="who">
                  {first ?? second} <span class="muted">{details.filter(Boolean).join(" · ")}</span>
                </span>
                {votes.value[name] && <span class="tag">{t("team.voted")}</span>}
                {!own && game.radio.canSpeak && (
                  <span class={hears ? "tag hears" : "tag"}>
                    {hears ? near : t("team.too_far")}
                  </span>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
