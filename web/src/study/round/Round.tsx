import { useEffect } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../common/format";
import type { RoundStep, RoundView } from "../../generated";
import { t } from "../../generated/words/study";
import type { Interruption } from "../../play/embedding";
import type { Game } from "../../play/Game";
import { Debrief } from "../../play/screens/Debrief";
import { Timed } from "../parts/Countdown";
import { ContinueButton, Frame, Tools } from "../parts/Frame";
import { Prose } from "../parts/Prose";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import { summon } from "../summons";
import { ProbeDialog } from "./probe/ProbeDialog";
import { Seat } from "./Seat";
import { useGame } from "./useGame";

/** A probe stays as it is when the round ends behind it. */
export function Round({ link, view, step }: StepProps<RoundStep>) {
  const probe = step.round?.probe;
  return (
    <>
      <Stage link={link} view={view} step={step} />
      {probe && (
        <ProbeDialog
          key={probe.id}
          probe={probe}
          isOver={step.over}
          onReply={(reply, subject) => link.post("probe", reply, `probe ${probe.id} ${subject}`)}
        />
      )}
    </>
  );
}

function Stage({ link, view, step }: StepProps<RoundStep>) {
  const [game, rejoin] = useGame(step.token, step.show);
  const place = { number: step.number, count: step.rounds };
  const title = t(step.practice ? "round.practice.title" : "round.title", place);
  const over = t(step.practice ? "round.practice.over" : "round.over", place);
  // Once when the round is offered, and again when the last teammate is ready.
  const started = (game?.status.value ?? "waiting") !== "waiting";
  useEffect(() => (step.over ? undefined : summon(t("round.summons"))), [step.over, started]);
  useEffect(() => (game ? welcomeBack(game) : undefined), [game]);

  if (step.over) {
    // The score would colour the answers to a probe that is still open.
    const ended = step.round?.probe ? null : game?.link.ended.value;
    const onward = <ContinueButton link={link} view={view} />;
    if (step.show.score && !step.failed && game?.link.welcome.value && ended?.summary) {
      return (
        <Debrief game={game} ended={ended} title={over}>
          <div class="row">
            <Tools link={link} view={view} /> {onward}
          </div>
        </Debrief>
      );
    }
    return (
      <Frame link={link} view={view}>
        <Sheet title={over} centred>
          {step.failed && <p>{t("round.failed")}</p>}
          {onward}
        </Sheet>
      </Frame>
    );
  }
  if (step.round?.left_behind) {
    return (
      <Frame link={link} view={view}>
        <Sheet title={t("round.left_behind.title")} centred>
          <p>{t("round.left_behind")}</p>
          <button
            type="button"
            class="primary large"
            onClick={() => link.report({ hidden: false, idle: false })}
          >
            {t("round.rejoin")}
          </button>
        </Sheet>
      </Frame>
    );
  }
  const intro = (step.practice || step.instructions) && (
    <>
      {step.practice && <p>{t("round.practice")}</p>}
      {step.instructions && <Prose text={step.instructions} />}
    </>
  );
  const seconds = step.round?.ready_within_s ?? null;
  const deadline = seconds !== null && <Timed text={t("round.deadline")} seconds={seconds} />;
  const embedding = { title, intro, deadline, pause: pauseOf(step.round) };
  return <Seat link={link} view={view} game={game} embedding={embedding} onRejoin={rejoin} />;
}

/** Without a known cause it names none, since that could tell who or what a teammate is. */
function pauseOf(round: RoundView | null): Interruption {
  const seconds = round?.waiting_for_teammate_s ?? null;
  if (seconds === null) {
    return { title: t("round.paused.title"), text: t("round.paused") };
  }
  return {
    title: t("round.waiting.title"),
    text: <Timed text={t("round.waiting")} seconds={seconds} />,
  };
}

/** Greets someone whose first sight of the round finds it under way. */
function welcomeBack(game: Game): () => void {
  let first = true;
  return game.state.subscribe((state) => {
    if (!state || !first) return;
    first = false;
    if (state.tick < TICKS_PER_SECOND) return;
    game.tell({ tone: "good", text: t("round.welcome_back", { name: game.name }) });
  });
}
