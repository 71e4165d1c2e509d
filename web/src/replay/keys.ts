import { TICKS_PER_SECOND } from "../generated";
import type { Replay } from "./model/Replay";
import { POSE_TICKS } from "./model/scene";

const LEAP_TICKS = 5 * TICKS_PER_SECOND;
const TEXT_BOXES = "textarea, [type=search], [type=text]";
/** For each key, the controls that have a use of their own for it. */
const OWN_USE: Record<string, string> = {
  " ": "button, select, [type=checkbox], [type=radio], [type=file]",
  arrowleft: "select, [type=radio]",
  arrowright: "select, [type=radio]",
  p: "select",
  n: "select",
};

/** A control keeps its own keys if Tab led to it, but not after a click. Returns how to stop. */
export function listenToKeys(replay: Replay): () => void {
  const stop = new AbortController();
  let wasClicked = false;
  const onPointer = () => {
    wasClicked = true;
  };
  const onKey = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    const focused = event.target instanceof HTMLElement ? event.target : document.body;
    if (key === "tab") wasClicked = false;
    const users = OWN_USE[key];
    if (!users || event.ctrlKey || event.metaKey || event.altKey) return;
    if (focused.matches(TEXT_BOXES)) return;
    if (focused.matches(users)) {
      if (!wasClicked) return;
      focused.blur();
    }
    event.preventDefault();
    obey(replay, key, event.shiftKey ? LEAP_TICKS : POSE_TICKS);
  };
  addEventListener("pointerdown", onPointer, { signal: stop.signal, capture: true });
  addEventListener("keydown", onKey, { signal: stop.signal });
  return () => stop.abort();
}

function obey(replay: Replay, key: string, stride: number): void {
  if (key === " ") replay.playback.toggle();
  else if (key === "arrowleft") replay.playback.step(-stride);
  else if (key === "arrowright") replay.playback.step(stride);
  else toEvent(replay, key === "p" ? -1 : 1);
}

/** Routine entries are passed over. */
export function toEvent(replay: Replay, direction: 1 | -1): void {
  const now = replay.playback.tick.value;
  const ticks = replay.entries.value
    .filter((each) => !replay.isRoutine(each))
    .map(({ tick }) => tick);
  const found =
    direction > 0 ? ticks.find((tick) => tick > now) : ticks.findLast((tick) => tick < now);
  replay.playback.pauseAt(found ?? (direction > 0 ? replay.playback.end.value : 0));
}
