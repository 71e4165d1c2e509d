import { computed, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { PostView, StaffView } from "../generated";
import { SHOW_ALL } from "../play/embedding";
import { Mission } from "../play/screens/Mission";
import type { Replay } from "../replay/model/Replay";
import { Prose } from "../study/parts/Prose";
import { Sheet } from "../study/parts/Sheet";
import { useGame } from "../study/round/useGame";
import { summon } from "../study/summons";
import type { DeskLink } from "./DeskLink";
import { Lines } from "./Lines";
import { BreakButton, describePlace } from "./parts";
import { TruthButton } from "./Truth";

const REJOIN_MS = 1000;
const PAUSE = {
  title: "Paused",
  text: "The round waits for a participant's answer, or for someone to come back.",
};

interface Props {
  link: DeskLink;
  view: StaffView;
  post: PostView;
  token: string;
}

/** The play view, over the wizard's own tools. */
export function Seat({ link, view, post, token }: Props) {
  const [game, rejoin] = useGame(token, SHOW_ALL);
  const truth = useSignal<Replay | null>(null);
  const joined = useMemo(() => computed(() => Boolean(game?.state.value)), [game]).value;
  const started = (game?.status.value ?? "waiting") !== "waiting";
  const lost = Boolean(game?.link.refusal.value ?? game?.link.replaced.value);
  useEffect(() => game?.link.ready(), [game]);
  useEffect(() => (started ? summon("The round has started") : undefined), [started]);
  useEffect(() => {
    const timer = lost ? setTimeout(rejoin, REJOIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [lost]);

  if (!game || !joined) {
    return (
      <main class="study wizard">
        <Sheet title="Opening the round" centred>
          <div class="pulse" />
        </Sheet>
      </main>
    );
  }
  const { instructions, lines } = post.wizard;
  const leave = <LeaveButton link={link} post={post} />;
  const intro = (
    <>
      <p>
        <b>{describePlace(post.place)}.</b> Play starts when the participants are ready.
      </p>
      {instructions && <Prose text={instructions} />}
      {!started && leave}
    </>
  );
  return (
    <div class="wizard-seat">
      <Mission game={game} embedding={{ title: "Wizard", intro, pause: PAUSE }} />
      <section class="panel wizard-tools" aria-label="The wizard's tools">
        <div class="row">
          <b class="place">{describePlace(post.place)}</b>
          {post.wizard.truth && (
            <TruthButton study={link.study} token={token} game={game} truth={truth} />
          )}
          <BreakButton link={link} view={view} />
          {leave}
        </div>
        <div class="wizard-script">
          {instructions && <Prose text={instructions} />}
          {lines.length > 0 && <Lines game={game} lines={lines} truth={truth} />}
        </div>
      </section>
    </div>
  );
}

function LeaveButton({ link, post }: Pick<Props, "link" | "post">) {
  const isAsking = useSignal(false);
  const ask = (is: boolean) => () => {
    isAsking.value = is;
  };
  if (!isAsking.value) {
    return (
      <button type="button" class="small" onClick={ask(true)}>
        Leave this group…
      </button>
    );
  }
  return (
    <span class="row" role="alert">
      The round pauses for another wizard.
      <button type="button" class="small" onClick={() => link.ask("leave", { post: post.id })}>
        Leave
      </button>
      <button type="button" class="small primary" onClick={ask(false)}>
        Stay
      </button>
    </span>
  );
}
