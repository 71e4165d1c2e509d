import { useComputed } from "@preact/signals";
import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";
import { Composer } from "./Composer";
import { ListenTo } from "./ListenTo";
import { Log } from "./Log";
import { Requests } from "./Requests";

export function Chat({ game }: { game: Game }) {
  const reach = useComputed(() => reachOf(game));
  const { isOff } = game.radio;
  const oneAtATime = game.scenario.hearing === "one";
  return (
    <aside class="panel chat" aria-label={t("title")}>
      <h2>
        {t("title")}{" "}
        <span class={game.situation.value.hasRadio ? "" : "failed"}>{reach.value}</span>
      </h2>
      {oneAtATime && !isOff && <ListenTo game={game} />}
      <Log game={game} />
      <Requests game={game} />
      {!isOff && game.radioRange !== 0 && <Composer game={game} />}
    </aside>
  );
}

function reachOf(game: Game): string {
  if (game.radio.isOff) return t("off");
  if (!game.situation.value.hasRadio) return t("failed");
  if (game.radioRange === 0) return t("mute");
  const who = game.names.robots(game.now.me.hearers);
  if (game.scenario.hearing === "one") return who ? t("in_range", { who }) : t("none_in_range");
  return who ? t("hearers", { who }) : t("no_hearers");
}
