import { useEffect } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../common/format";
import type { RoundStep, RoundView } from "../../generated";
import type { Interruption } from "../../play/embedding";
import type { Game } from "../../play/Game";
import { Debrief } from "../../play/screens/Debrief";
import { Countdown } from "../parts/Countdown";
import { ContinueButton, Frame, Tools } from "../parts/Frame";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import { summon } from "../summons";
import { ProbeDialog } from "./ProbeDialog";
import { Seat } from "./Seat";
import { useGame } from "./useGame";

export function Round({ link, view, step }: StepProps<RoundStep>) {
  const [game, rejoin] = useGame(step.token, step.show);
  const title = step.rounds > 1 ? `Round ${step.number} of ${step.rounds}` : "The game";
  // Once when the round is offered, and again when the last teammate is ready.
  const started = (game?.status.value ?? "waiting") !== "waiting";
  useEffect(() => (step.over ? undefined : summon("Time to play")), [step.over, started]);
  useEffect(() => (game ? welcomeBack(game) : undefined), [game]);

  if (step.over) {
    const ended = game?.link.ended.value;
    const onward = <ContinueButton link={link} view={view} />;
    if (step.show.score && game?.link.welcome.value && ended?.score && ended.objects) {
      return (
        <Debrief game={game} ended={ended} title={`${title} is over`}>
          <div class="row">
            <Tools link={link} view={view} /> {onward}
          </div>
        </Debrief>
      );
    }
    return (
      <Frame link={link} view={view}>
        <Sheet title={`${title} is over`} centred>
          {onward}
        </Sheet>
      </Frame>
    );
  }
  if (step.round?.left_behind) {
    return (
      <Frame link={link} view={view}>
        <Sheet title="The game went on without you" centred>
          <p>You were away for a while. Your team is still playing, and can use your help.</p>
          <button
            type="button"
            class="primary large"
            onClick={() => link.report({ hidden: false, idle: false })}
          >
            Rejoin
          </button>
        </Sheet>
      </Frame>
    );
  }
  const probe = step.round?.probe;
  const intro = step.instructions && <Prose text={step.instructions} />;
  const seconds = step.round?.ready_within_s ?? null;
  const deadline = seconds !== null && (
    <>
      Press Ready within <Countdown seconds={seconds} /> to keep your place.
    </>
  );
  const embedding = { title, intro, deadline, pause: pauseOf(step.round) };
  return (
    <>
      <Seat link={link} view={view} game={game} embedding={embedding} onRejoin={rejoin} />
      {probe && (
        <ProbeDialog
          key={probe.id}
          probe={probe}
          onAnswer={(question, value) => {
            const reply = { id: probe.id, answers: { [question]: value } };
            link.post("probe", reply, `probe ${probe.id} ${question}`);
          }}
        />
      )}
    </>
  );
}

/** Without a known cause it names none, since that could tell who or what a teammate is. */
function pauseOf(round: RoundView | null): Interruption {
  const seconds = round?.waiting_for_teammate_s ?? null;
  if (seconds === null) {
    return { title: "Paused", text: "The clock has stopped. Please stay: the game will go on." };
  }
  return {
    title: "Waiting for a teammate",
    text: (
      <>
        Their connection was lost, and the clock has stopped. Please stay: we wait{" "}
        <Countdown seconds={seconds} /> at most.
      </>
    ),
  };
}

/** Greets someone whose first sight of the round finds it under way. */
function welcomeBack(game: Game): () => void {
  let first = true;
  return game.state.subscribe((state) => {
    if (!state || !first) return;
    first = false;
    if (state.tick < TICKS_PER_SECOND) return;
    game.tell({ tone: "good", text: `Welcome back. You are robot ${game.name}.` });
  });
}
