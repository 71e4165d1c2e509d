import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, listed, percent } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import type { PublicScenario, Role } from "../../generated";
import type { Embedding } from "../embedding";
import type { Game } from "../Game";
import { Illustration } from "./Illustration";

const ROLES: Record<Role, string> = {
  leader: "You are the leader: select a teammate to give orders.",
  follower: "You are a follower: the leader will send you orders.",
  scout: "You are a scout: sense objects, and tell the lifters what you find.",
  lifter: "You are a lifter: carry what the scouts find.",
};
const FEEDBACK: Record<PublicScenario["feedback"], string> = {
  end: "You learn the truth at the end.",
  on_collect: "You learn the truth about each object as it is collected.",
  never: "You will not be shown the score.",
};

function timeAllowed(seconds: number): string {
  return seconds % 60 ? counted(Math.round(seconds), "second") : counted(seconds / 60, "minute");
}

function talkOf({ codec, hearing, communication_radius: range }: PublicScenario): string {
  if (codec === "silent") return "Your radio is off. Watch what your teammates do.";
  const sentences = [
    "Share readings and ask for help.",
    range === null
      ? "Your radio reaches everyone."
      : `Your radio reaches only ${range} m: teammates further off hear nothing.`,
    codec !== "english" && "It carries only short sentences.",
    codec === "learned" &&
      "It names objects by a learned code, so a teammate may hear the wrong one.",
    hearing === "one" && "You hear one teammate at a time.",
  ];
  return sentences.filter(Boolean).join(" ");
}

interface Props {
  game: Game;
  embedding: Embedding;
  onClose: () => void;
}

/** All that a newcomer needs. Before the start it is also the lobby, and cannot be closed. */
export function Briefing({ game, embedding, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const waiting = game.status.value === "waiting";
  return (
    <dialog
      ref={dialog}
      class={game.show.briefing ? "briefing card" : "briefing brief card"}
      aria-labelledby="briefing-title"
      onClose={() => (waiting ? dialog.current?.showModal() : onClose())}
    >
      <div class="stack">
        {embedding.intro && <div class="intro">{embedding.intro}</div>}
        {game.show.briefing ? (
          <Instructions game={game} />
        ) : (
          <h2 id="briefing-title">{embedding.title ?? "The mission"} is about to start</h2>
        )}
        {waiting ? (
          <Readiness game={game} embedding={embedding} />
        ) : (
          <div class="readiness">
            <p class="muted">The mission goes on while you read.</p>
            <button type="button" class="primary" onClick={onClose}>
              Back to the mission
            </button>
          </div>
        )}
      </div>
    </dialog>
  );
}

function Instructions({ game }: { game: Game }) {
  const { scenario, name, role } = game;
  const sensor = game.sensor.value;
  return (
    <>
      <div>
        <h2 id="briefing-title">Bring the dangerous objects to the goal</h2>
        <p>
          You drive robot <RobotBadge name={name} />. Some of the {scenario.objects} objects are
          dangerous, the rest benign, and they all look alike. Your team has{" "}
          {timeAllowed(scenario.duration_s)}. {role && <strong>{ROLES[role]}</strong>}
        </p>
      </div>
      <ol class="steps">
        <li>
          <Illustration of="sense" />
          <h3>Sense</h3>
          Get within {scenario.sensing_radius} m of an object to read it. Sensors err
          {sensor &&
            `: yours is right about ${percent(sensor.dangerous_accuracy)} of dangerous objects and ${percent(sensor.benign_accuracy)} of benign ones`}
          . It never changes its mind, so ask others.
        </li>
        <li>
          <Illustration of="talk" />
          <h3>Talk</h3>
          {talkOf(scenario)}
          {scenario.view_radius !== null &&
            ` You see only ${scenario.view_radius} m, and not through walls.`}
        </li>
        <li>
          <Illustration of="carry" />
          <h3>Carry</h3>
          An object of weight{" "}
          {scenario.team.length > 2
            ? "3 takes you and two teammates"
            : "2 takes you and a teammate"}{" "}
          within {scenario.strength_radius} m, the whole way, or it falls. Put it down inside the
          goal.
        </li>
      </ol>
      <div class="small-print">
        <section>
          <h3>Score</h3>
          <p>
            <b class="benign">+1</b> for each dangerous object collected
          </p>
          <p>
            <b class="dangerous">−1</b> for a benign one, or a dangerous one that falls
          </p>
          <p class="muted">
            Ending early, when all vote to finish, multiplies the score.{" "}
            {FEEDBACK[scenario.feedback]}
          </p>
        </section>
        <section>
          <h3>Controls</h3>
          <p>
            Move: click or tap the floor, or use <kbd>↑</kbd> <kbd>←</kbd> <kbd>↓</kbd> <kbd>→</kbd>
            {scenario.display === "first_person" && ". Left and right turn you, as does dragging."}
          </p>
          <p>
            <kbd>1</kbd> sense, <kbd>2</kbd> pick up or put down, <kbd>3</kbd> ask for help,{" "}
            <kbd>Enter</kbd> chat
          </p>
          <p class="muted">
            Select an object or a teammate for more.{" "}
            {game.show.hints && "A hint at the top says what you can do next."}
          </p>
        </section>
      </div>
    </>
  );
}

function Readiness({ game, embedding }: Omit<Props, "onClose">) {
  const { lobby, isReady, connected } = game.link;
  const announcement = game.announcements.unread.value;
  const others = lobby.value?.seats.filter(({ robot }) => robot !== game.name) ?? [];
  const awaited = others
    .filter(({ ready }) => ready === false)
    .map(({ robot, connected }) => `${robot} (${connected ? "reading" : "not here yet"})`);
  let words = isReady.value ? "Waiting for the others…" : "It starts when everyone is ready.";
  if (awaited.length) words = `Waiting for ${listed(awaited)}.`;
  if (!connected.value) words = "Connection lost. Reconnecting…";
  return (
    <div class="readiness">
      <p class="muted" role="status">
        {announcement && <strong>{announcement.text} </strong>}
        {words} {connected.value && !isReady.value && embedding.deadline}
      </p>
      {embedding.tools}
      <button
        type="button"
        class="primary"
        autofocus
        disabled={isReady.value}
        onClick={() => game.link.ready()}
      >
        {isReady.value ? "You are ready" : "Ready"}
      </button>
    </div>
  );
}
