import { useMemo } from "preact/hooks";
import { MapCanvas } from "../../map/MapCanvas";
import type { Pick } from "../../map/TopView";
import type { Embedding, Interruption } from "../embedding";
import type { Game } from "../Game";
import { followHint, nextHint } from "../hints";
import type { Direction, Steering } from "../motion/Steering";
import { FirstPersonCanvas } from "../views/FirstPersonCanvas";
import { SceneSource } from "../views/SceneSource";
import type { ViewChoice } from "../views/ViewChoice";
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
  return (
    <main class="view-panel">
      <Advice game={game} embedding={embedding} choice={choice} />
      <div class="viewport">
        {firstPerson ? (
          <>
            <FirstPersonCanvas game={game} source={source} choice={choice} />
            <TouchPad steering={game.motion.steering} />
          </>
        ) : (
          <MapCanvas scene={source.frame} label="Top view" onPick={onPick} zoomed={zoomed} />
        )}
        {(firstPerson ? choice.switchable : zoomed) && (
          <div class="minimap">
            <MapCanvas scene={source.frame} label="Minimap" onPick={onPick} compact />
          </div>
        )}
        <Interruptions game={game} embedding={embedding} />
        <Notices game={game} choice={choice} />
      </div>
      <ActionBar game={game} />
    </main>
  );
}

function Advice({ game, embedding, choice }: Props) {
  const { text, walk } = nextHint(game, choice.firstPerson.value);
  return (
    <div class="advice">
      <p class="hint">{embedding.advice ?? text}</p>
      {walk && (
        <button type="button" aria-keyshortcuts="6" onClick={() => followHint(game)}>
          <kbd>6</kbd> {walk.label}
        </button>
      )}
      {!choice.firstPerson.value && (
        <button
          type="button"
          aria-keyshortcuts="7"
          aria-pressed={choice.zoomed.value}
          onClick={() => choice.toggleZoom()}
        >
          <kbd>7</kbd> Zoom
        </button>
      )}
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

const PAUSES = {
  experimenter: {
    title: "Paused",
    text: "The experimenter has paused the mission, and the clock with it.",
  },
  recovery: {
    title: "Getting back together",
    text: "The server was restarted. The mission goes on from here once your team is back.",
  },
  restart: {
    title: "The server is restarting",
    text: "Stay on this page. It reconnects by itself, and the clock has stopped.",
  },
  disk: {
    title: "Paused",
    text: "The server cannot save just now. The mission goes on as soon as it can.",
  },
};

function interruptionOf({ link, status }: Game, embedding: Embedding): Interruption | null {
  if (!link.alive.value) {
    // The browser may know of a pulled cable before the server does.
    const stopped = link.silent.value ? "Your robot has stopped. " : "";
    return { title: "Reconnecting…", text: `${stopped}Your seat, chat and readings are kept.` };
  }
  if (status.value !== "paused") return null;
  const cause = link.lobby.value?.paused_for;
  return cause ? PAUSES[cause] : (embedding.pause ?? PAUSES.experimenter);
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
        <div class="announcement-banner">
          <p>
            <b>From the experimenter:</b> {announcement.text}
          </p>
          <button type="button" class="small" onClick={dismiss}>
            Got it
          </button>
        </div>
      )}
    </div>
  );
}

const PAD: [Direction, string, string][] = [
  ["up", "▲", "Forward"],
  ["left", "↺", "Turn left"],
  ["down", "▼", "Back"],
  ["right", "↻", "Turn right"],
];

/** The arrow keys, for fingers. */
function TouchPad({ steering }: { steering: Steering }) {
  return (
    <div class="pad">
      {PAD.map(([direction, sign, name]) => (
        <button
          key={name}
          type="button"
          class={direction}
          aria-label={name}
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
