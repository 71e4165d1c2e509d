import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { Log } from "../../replay/panels/Log";
import { MapKey } from "../../replay/panels/MapKey";
import { ReplayMap } from "../../replay/panels/ReplayMap";
import { Standing } from "../../replay/panels/Standing";
import { useReplay } from "../../replay/useReplay";

export function LiveView({ session }: { session: string }) {
  // Off at each visit: the experimenter may hold a seat, or sit beside someone who does.
  const isShown = useSignal(false);
  const toggle = () => {
    isShown.value = !isShown.value;
  };
  return (
    <section class="card stack" aria-labelledby="truth-heading">
      <div class="row">
        <h2 id="truth-heading" class="grow">
          Map and chat
        </h2>
        <button type="button" class={isShown.value ? "small" : "small primary"} onClick={toggle}>
          {isShown.value ? "Hide the truth" : "Show the truth"}
        </button>
      </div>
      {isShown.value ? (
        <Truth session={session} />
      ) : (
        <p class="muted">
          This shows the truth about every object, and every message. Leave it hidden if you hold a
          seat, or if a player can see your screen.
        </p>
      )}
    </section>
  );
}

/** The viewer's map and log, held at the session's newest moment. */
function Truth({ session }: { session: string }) {
  const { source, replay } = useReplay(session);
  const isLive = source.isLive.value;
  useLayoutEffect(() => {
    if (!isLive) replay?.playback.pauseAt(Infinity);
  }, [replay, isLive]);
  return (
    <>
      <Alert>{source.problem.value}</Alert>
      {replay && (
        <>
          <Standing replay={replay} />
          <div class="live-view">
            <ReplayMap replay={replay} />
            <Log replay={replay} />
          </div>
          <div class="row hint">
            <MapKey replay={replay} />
          </div>
        </>
      )}
    </>
  );
}
