import { computed, type Signal } from "@preact/signals";
import { useCallback, useEffect, useState } from "preact/hooks";
import { RequestError } from "../admin/server/api";
import { onSite } from "../common/site";
import type { Scene } from "../map/scene";
import type { Game } from "../play/Game";
import type { Replay } from "../replay/model/Replay";
import type { Feed } from "../replay/model/Source";
import { sceneOf } from "../replay/model/scene";
import { useReplay } from "../replay/useReplay";

interface Props {
  study: string;
  token: string;
  game: Game;
  /** It is set while the truth is shown. */
  truth: Signal<Replay | null>;
}

/** Lays the session's recording, as it grows, over what the wizard's robot knows. */
export function TruthButton({ study, token, game, truth }: Props) {
  const feed = useCallback<Feed>(
    async (offset, signal) => {
      const path = onSite(`/study/${encodeURIComponent(study)}/wizard/truth?offset=${offset}`);
      const headers = { Authorization: `Bearer ${token}` };
      const answer = await fetch(path, { headers, signal, cache: "no-store" }).catch(() => null);
      if (!answer?.ok) throw new RequestError("The truth cannot be fetched.", null);
      return answer;
    },
    [study, token],
  );
  const { source, replay } = useReplay(feed);
  const [isShown, setShown] = useState(true);
  useEffect(() => {
    truth.value = isShown ? replay : null;
    const real = computed(() => truth.value && sceneOf(truth.value));
    game.overlay = (scene) => (real.value ? withTruth(scene, real.value) : scene);
  }, [game, truth, replay, isShown]);
  return (
    <>
      <span class="error">{source.problem.value}</span>
      <button type="button" class="small" aria-pressed={isShown} onClick={() => setShown(!isShown)}>
        Show the truth
      </button>
    </>
  );
}

/** What the robot cannot see stays shaded, so that the wizard can tell what an AI would not know. */
function withTruth(known: Scene, real: Scene): Scene {
  const unseen = real.robots.filter(({ name }) => !known.robots.some((each) => each.name === name));
  const objects = real.objects.map((object) => ({
    ...object,
    progress: known.objects.find(({ id }) => id === object.id)?.progress,
  }));
  return { ...known, robots: [...unseen, ...known.robots], objects, doors: real.doors };
}
