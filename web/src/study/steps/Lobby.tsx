import { useEffect, useRef } from "preact/hooks";
import type { LobbyStep, WaitStep } from "../../generated";
import { useRequest } from "../link/useRequest";
import { Countdown } from "../parts/Countdown";
import { Problem } from "../parts/Problem";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";
import { canChime, chime, summon } from "../summons";

export function Lobby({ link, step: { ready, seconds_left } }: StepProps<LobbyStep>) {
  const request = useRequest(link);
  const wanted = useRef(ready);
  const choose = (now: boolean) => () => {
    wanted.current = now;
    request.send("ready", { ready: now });
  };
  // Readiness lapses with a connection. Someone who is still looking need not say it again.
  const connected = link.connected.value;
  useEffect(() => {
    if (connected && wanted.current && !document.hidden) link.ask("ready", { ready: true });
  }, [link, connected]);
  const lapsed = wanted.current && !ready;
  useEffect(
    () => (lapsed && document.hidden ? summon("Are you still there?") : undefined),
    [lapsed],
  );

  if (!ready) {
    return (
      <Sheet
        key="unready"
        title={lapsed ? "Are you still there?" : "Ready to join a team?"}
        centred
      >
        <p>
          Your teammates will depend on you, so join only when you can stay until the game is over.
        </p>
        <Problem>{request.problem}</Problem>
        <button type="button" class="primary large" onClick={choose(true)}>
          I am ready
        </button>
      </Sheet>
    );
  }
  return (
    <Sheet key="ready" title="Finding your team" centred>
      <div class="pulse" />
      {seconds_left === null ? (
        <p>The experimenter will put you in a team.</p>
      ) : (
        <p>
          You will wait <Countdown seconds={seconds_left} /> at most.
        </p>
      )}
      <Stay />
      <Problem>{request.problem}</Problem>
      <div class="row">
        <button type="button" onClick={chime}>
          Test the sound
        </button>
        <button type="button" onClick={choose(false)}>
          I need a moment
        </button>
      </div>
    </Sheet>
  );
}

const WAITS: Record<WaitStep["waiting_for"], [string, string]> = {
  team: ["Waiting for your team", "The round starts as soon as everyone has caught up."],
  experimenter: ["You have a team", "The experimenter will start the game."],
  server: ["Getting the game ready", "The server is busy. Your team is in the queue."],
};

export function Wait({ step }: StepProps<WaitStep>) {
  const [title, text] = WAITS[step.waiting_for];
  return (
    <Sheet key={title} title={title} centred>
      <div class="pulse" />
      <p>{text}</p>
      <Stay />
    </Sheet>
  );
}

function Stay() {
  const sound = canChime.value ? "You will hear" : "Click anywhere on this page, and you will hear";
  return <p class="muted">Keep this tab in view. {sound} a chime when it is time to play.</p>;
}
