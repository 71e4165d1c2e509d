import { clock, TICKS_PER_SECOND } from "../../common/format";
import logo from "../../common/logo.svg";
import { t } from "../../generated/words/play";
import type { Embedding } from "../embedding";
import type { Game } from "../Game";
import { pageOf } from "../tasks";
import type { ViewChoice } from "../views/ViewChoice";
import { filled } from "../wording";

const HURRY_S = 60;

interface Props {
  game: Game;
  embedding: Embedding;
  choice: ViewChoice;
  onHelp: () => void;
}

export function Header({ game, embedding, choice, onHelp }: Props) {
  const { scenario, now, show } = game;
  const left = scenario.duration_s - now.tick / TICKS_PER_SECOND;
  const votes = Object.values(game.votes.value).filter(Boolean).length;
  const firstPerson = choice.firstPerson.value;
  const { Standing } = pageOf(game);
  const views = [
    [t("header.top_view"), false],
    [t("header.first_person"), true],
  ] as const;
  return (
    <header class="mission-header">
      <div class="row">
        <img src={logo} alt="" width={30} height={30} />
        <h1>{embedding.title ?? t("product")}</h1>
        {show.briefing && (
          <button type="button" class="small" onClick={onHelp}>
            {t("header.help")}
          </button>
        )}
        {embedding.tools}
      </div>
      <div class="row middle">
        {show.clock && (
          <p role="timer" class={left <= HURRY_S ? "time hurry" : "time"}>
            {filled(t("header.time_left"), { time: <b>{clock(Math.ceil(left))}</b> })}
          </p>
        )}
        {Standing && <Standing game={game} />}
        {choice.switchable && (
          <div class="switch">
            {views.map(([name, isFirstPerson]) => (
              <button
                key={name}
                type="button"
                aria-pressed={firstPerson === isFirstPerson}
                onClick={() => firstPerson !== isFirstPerson && choice.toggle()}
              >
                {name} {firstPerson !== isFirstPerson && <kbd>5</kbd>}
              </button>
            ))}
          </div>
        )}
      </div>
      <div class="row end">
        {now.me.voted && game.radio.hasButtons ? (
          <button
            type="button"
            class="primary"
            onClick={() => game.radio.say({ kind: "propose_end" })}
          >
            {t("header.ask_to_finish")}
          </button>
        ) : (
          votes > 0 && (
            <span class="muted">{t("header.votes", { votes, count: scenario.robots })}</span>
          )
        )}
        <button
          type="button"
          class={!now.me.voted && votes > 0 && votes === scenario.robots - 1 ? "primary" : ""}
          onClick={() => game.commands.vote(!now.me.voted)}
        >
          {t(now.me.voted ? "header.unvote" : "header.vote")}
        </button>
      </div>
    </header>
  );
}
