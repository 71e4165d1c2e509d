import { useEffect, useMemo } from "preact/hooks";
import { Replay } from "./model/Replay";
import { type Feed, Source } from "./model/Source";

/** Reads a file or a session, by its id, for as long as the component stays. */
export function useReplay(origin: File | string | Feed): { source: Source; replay: Replay | null } {
  const source = useMemo(() => new Source(origin), [origin]);
  useEffect(() => () => source.close(), [source]);
  const recording = source.recording.value;
  const replay = useMemo(() => recording && new Replay(source, recording), [recording]);
  useEffect(() => replay?.playback.run(), [replay]);
  return { source, replay };
}
