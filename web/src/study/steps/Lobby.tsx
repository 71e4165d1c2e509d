import { useEffect, useRef } from "preact/hooks";
import type { LobbyStep, WaitStep } from "../../generated";
import { t } from "../../generated/words/study";
import { useRequest } from "../link/useRequest";
import { Timed } from "../parts/Countdown";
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
    () => (lapsed && document.hidden ? summon(t("lobby.still_there")) : undefined),
    [lapsed],
  );

  if (!ready) {
    return (
      <Sheet key="unready" title={lapsed ? t("lobby.still_there") : t("lobby.title")} centred>
        <p>{t("lobby.commitment")}</p>
        <Problem>{request.problem}</Problem>
        <button type="button" class="primary large" onClick={choose(true)}>
          {t("lobby.ready")}
        </button>
      </Sheet>
    );
  }
  return (
    <Sheet key="ready" title={t("lobby.finding")} centred>
      <div class="pulse" />
      {seconds_left === null ? (
        <p>{t("lobby.by_experimenter")}</p>
      ) : (
        <p>
          <Timed text={t("lobby.longest_wait")} seconds={seconds_left} />
        </p>
      )}
      <Stay />
      <Problem>{request.problem}</Problem>
      <div class="row">
        <button type="button" onClick={chime}>
          {t("lobby.test_sound")}
        </button>
        <button type="button" onClick={choose(false)}>
          {t("lobby.not_ready")}
        </button>
      </div>
    </Sheet>
  );
}

export function Wait({ step }: StepProps<WaitStep>) {
  const title = t(`wait.${step.waiting_for}.title`);
  return (
    <Sheet key={title} title={title} centred>
      <div class="pulse" />
      <p>{t(`wait.${step.waiting_for}`)}</p>
      <Stay />
    </Sheet>
  );
}

function Stay() {
  return <p class="muted">{t(canChime.value ? "lobby.chime" : "lobby.chime_after_click")}</p>;
}
