import { RobotBadge } from "../../common/RobotBadge";
import { t } from "../../generated/words/play";
import { isTarget } from "../../map/scene";
import type { Game } from "../Game";

const HOLDERS = { human: "team.person", remote: "team.ai", controller: "team.ai" } as const;

function loadOf({ objects, names }: Game, number: number, isOwn: boolean): string {
  const load = objects.value.get(number);
  if (load?.kind) return t("team.carrying", { thing: names.thing(load) });
  return t(isOwn ? "team.you_have" : "team.has", { number });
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
