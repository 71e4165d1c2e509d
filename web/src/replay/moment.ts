import { onSite } from "../common/site";
import { TICKS_PER_SECOND } from "../generated";
import type { Replay } from "./model/Replay";

/** A link to a file's moment names no file: whoever follows it opens their own copy. */
export function linkTo({ source, playback, viewer }: Replay): string {
  const parameters = new URLSearchParams();
  if (typeof source.origin === "string") parameters.set("session", source.origin);
  parameters.set("t", String(playback.tick.value / TICKS_PER_SECOND));
  if (viewer.value) parameters.set("view", viewer.value.name);
  return location.origin + onSite(`/replay#${parameters}`);
}

export function linkedTick(address: URLSearchParams): number | null {
  const seconds = Number.parseFloat(address.get("t") ?? "");
  return Number.isFinite(seconds) ? Math.round(seconds * TICKS_PER_SECOND) : null;
}

export function goToLinked(replay: Replay, address: URLSearchParams): void {
  const tick = linkedTick(address);
  const robot = address.get("view")?.toUpperCase();
  if (tick !== null) replay.playback.pauseAt(tick);
  replay.viewer.value = replay.recording.tracks.find(({ name }) => name === robot) ?? null;
}
