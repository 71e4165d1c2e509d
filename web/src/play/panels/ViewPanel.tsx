import { useMemo } from "preact/hooks";
import { RobotBadge } from "../../common/RobotBadge";
import { t as connection } from "../../generated/words/connection";
import { t } from "../../generated/words/play";
import { MapCanvas } from "../../map/MapCanvas";
import type { Pick } from "../../map/TopView";
import type { Embedding, Interruption } from "../embedding";
import type { Game } from "../Game";
import type { Steering } from "../motion/Steering";
import { nextHint, pageOf } from "../tasks";
import { FirstPersonCanvas } from "../views/FirstPersonCanvas";
import { SceneSource } from "../views/SceneSource";
import type { ViewChoice } from "../views/ViewChoice";
import { capitalised } from "../wording";
import { ActionBar } from "./ActionBar";

interface Props {
  game: Game;
  embedding: Embedding;
  choice: ViewChoice;
}

export function ViewPanel({ game, embedding, choice }: Props) {
  const source = useMemo(() => new SceneSource(game), [game]);
  const onPick = (pick: Pick) => game.commands.point(pick);
  const [firstPerson, zoomed] = [choice.firstPerson.value, choice.zoomed.value];
  const { Board } = pageOf(game);
  return (
    <main class="view-panel">
      {Board && <Board game={game} />}
      <Advice game={game} embedding={embedding} choice={choice} />
      <div class="viewport">
        {firstPerson ? (
          <>
            <FirstPersonCanvas game={game} source={source} choice={choice} />
            <TouchPad steering={game.motion.steering} />
          </>
        ) : (
          <MapCanvas scene={source.frame} label={t("view.top")} onPick={onPick} zoomed={zoomed} />
        )}
        {(firstPerson ? choice.switchable : zoomed) && (
          <div class="minimap">
            <MapCanvas scene={source.frame} label={t("view.minimap")} onPick={onPick} compact />
          </div>
        )}
        <JobBar game={game} />
        <Interruptions game={game} embedding={embedding} />
        <Notices game={game} choice={choice} />
      </div>
      <ActionBar game={game} />
    </main>
  );
}

function Advice({ game, embedding, choice }: Props) {
  const { text, offer } = nextHint(game, choice.firstPerson.value);
  return (
    <div class="advice">
      <p class="hint">{embedding.advice ?? text}</p>
      {offer && (
        <button type="button" aria-keyshortcuts="6" onClick={offer.run}>
          <kbd>6</kbd> {offer.label}
        </button>
      )}
      {!choice.firstPerson.value && (
        <button
          type="button"
          aria-keyshortcuts="7"
          aria-pressed={choice.zoomed.value}
          onClick={() => choice.toggleZoom()}
        >
          <kbd>7</kbd> {t("view.zoom")}
        </button>
      )}
    </div>
  );
}

function JobBar({ game }: { game: Game }) {
  const { working, progress } = game.now.me;
  const job = game.objects.value.get(working ?? 0);
  if (!job) return null;
  // After a reload the page no longer knows which job it asked for, unless there is only one.
  const [only, other] = Object.keys(game.scenario.kinds[job.kind ?? ""]?.actions ?? {});
  const verb = game.commands.verb ?? (other ? "" : (only ?? ""));
  return (
    <div class="job">
      {capitalised(t("board.job", { verb, thing: game.names.thing(job) }).trim())}
      <progress aria-label={t("board.progress")} value={progress ?? 0} />
    </div>
  );
}

/** What has just happened, shown on the side of the view where it hides least. */
function Notices({ game, choice }: Omit<Props, "embedding">) {
  const notice = game.notice.value;
  const low = choice.firstPerson.value || (game.state.peek()?.me.y ?? 0) > 0;
  return (
    <div role="status" class={low ? "notices low" : "notices"}>
      {notice && <p class={`notice ${notice.tone}`}>{notice.text}</p>}
    </div>
  );
}

function interruptionOf({ link, status }: Game, embedding: Embedding): Interruption | null {
  if (!link.alive.value) {
    // The browser may know of a pulled cable before the server does.
    const text = connection(link.silent.value ? "lost.stopped" : "lost.text");
    return { title: connection("lost.title"), text };
  }
  if (status.value !== "paused") return null;
  const cause = link.lobby.value?.paused_for;
  if (!cause && embedding.pause) return embedding.pause;
  const key = cause ?? "experimenter";
  return { title: connection(`${key}.title`), text: connection(`${key}.text`) };
}

function Interruptions({ game, embedding }: Omit<Props, "choice">) {
  const announcement = game.announcements.unread.value;
  const dismiss = () => game.announcements.dismiss();
  const interruption = interruptionOf(game, embedding);
  return (
    <div role="alert">
      {interruption && (
        <div class="curtain">
          <h2>{interruption.title}</h2>
          <p>{interruption.text}</p>
        </div>
      )}
      {announcement && (
        <div class={`announcement-banner ${announcement.from ? "from-teammate" : ""}`}>
          {announcement.from && <RobotBadge name={announcement.from} />}
          <p>
            {announcement.tone === "announcement" && <b>{t("announcement.experimenter")} </b>}
            {announcement.text}
          </p>
          <button type="button" class="small" onClick={dismiss}>
            {t("announcement.dismiss")}
          </button>
        </div>
      )}
    </div>
  );
}

const PAD = [
  ["up", "▲", "view.forward"],
  ["left", "↺", "view.turn_left"],
  ["down", "▼", "view.back"],
  ["right", "↻", "view.turn_right"],
] as const;

/** The arrow keys, for fingers. */
function TouchPad({ steering }: { steering: Steering }) {
  return (
    <div class="pad">
      {PAD.map(([direction, sign, name]) => (
        <button
          key={name}
          type="button"
          class={direction}
          aria-label={t(name)}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            steering.press(name, direction);
          }}
          onLostPointerCapture={() => steering.release(name)}
          onContextMenu={(event) => {
            event.preventDefault();
            event.stopPropagation();
          }}
        >
          {sign}
        </button>
      ))}
    </div>
  );
}
