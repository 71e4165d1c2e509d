import { clock, TICKS_PER_SECOND } from "../../common/format";
import logo from "../../common/logo.svg";
import type { Embedding } from "../embedding";
import type { Game } from "../Game";
import type { ViewChoice } from "../views/ViewChoice";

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
  const views = [
    ["Top view", false],
    ["First person", true],
  ] as const;
  return (
    <header class="mission-header">
      <div class="row">
        <img src={logo} alt="" width={30} height={30} />
        <h1>{embedding.title ?? "TeamCollab"}</h1>
        {show.briefing && (
          <button type="button" class="small" onClick={onHelp}>
            How to play
          </button>
        )}
        {embedding.tools}
      </div>
      <div class="row middle">
        {show.clock && (
          <p role="timer" class={left <= HURRY_S ? "time hurry" : "time"}>
            <b>{clock(Math.ceil(left))}</b> left
          </p>
        )}
        {show.score && scenario.feedback === "on_collect" && (
          <p class="tag">Quality so far {(game.quality.value ?? 0).toFixed(2)}</p>
        )}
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
        {now.me.voted ? (
          <button
            type="button"
            class="primary"
            onClick={() => game.radio.say({ kind: "propose_end" })}
          >
            Ask all to finish
          </button>
        ) : (
          votes > 0 && (
            <span class="muted">
              {votes} of {scenario.robots} voted
            </span>
          )
        )}
        <button
          type="button"
          class={!now.me.voted && votes > 0 && votes === scenario.robots - 1 ? "primary" : ""}
          onClick={() => game.commands.vote(!now.me.voted)}
        >
          {now.me.voted ? "Undo my vote" : "Vote to finish"}
        </button>
      </div>
    </header>
  );
}
