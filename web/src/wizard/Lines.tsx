import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { hiddenTruth } from "../admin/hazards";
import { t } from "../generated/words/hazards";
import { contains, type Point } from "../map/scene";
import type { Game } from "../play/Game";
import type { Replay } from "../replay/model/Replay";
import { type Fillers, fill } from "./gaps";

const KEYS = "1234567890";

interface Props {
  game: Game;
  lines: readonly string[];
  truth: ReadonlySignal<Replay | null>;
}

/** The prepared lines. Their keys need Alt, so that no word typed outside the box can send one. */
export function Lines({ game, lines, truth }: Props) {
  // As text, so that the buttons are not drawn again at every step.
  const written = useComputed(() => JSON.stringify(fillersOf(game, truth.value)));
  const fillers: Fillers = JSON.parse(written.value);

  const use = (line: string, wantsToEdit: boolean) => {
    const { text, caret } = fill(line, fillersOf(game, truth.value));
    if (caret === null && !wantsToEdit) {
      game.draft.sendAside(text);
      return;
    }
    game.draft.takeUp(text);
    const box = document.getElementById("draft");
    if (!(box instanceof HTMLInputElement)) return;
    box.value = text;
    box.focus();
    box.setSelectionRange(caret ?? text.length, caret ?? text.length);
  };
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const line = lines[[...KEYS].findIndex((key) => event.code === `Digit${key}`)];
      // With Control too it is AltGr, which types a character.
      if (!line || !event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (!event.repeat && !document.querySelector("dialog[open]")) use(line, event.shiftKey);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [game, lines]);

  return (
    <ul class="prepared" aria-label="Prepared lines">
      {lines.map((line, index) => {
        const { needsSelection } = fill(line, fillers);
        const gaps = {
          object: "[object]",
          kind: "[kind]",
          "a kind": "[a kind]",
          room: "[room]",
          "...": "…",
        };
        const shown = fill(line, { ...gaps, ...fillers }).text;
        return (
          <li key={index}>
            <button
              type="button"
              class={needsSelection ? "small unfilled" : "small"}
              title={needsSelection ? "Select an object on the map, or type the rest." : undefined}
              onClick={(event) => use(line, event.shiftKey)}
            >
              {KEYS[index] && <kbd>Alt+{KEYS[index]}</kbd>} {shown}
            </button>
            <button
              type="button"
              class="small"
              aria-label={`Edit line ${index + 1}`}
              title="Edit before sending"
              onClick={() => use(line, true)}
            >
              ✎
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** By the truth while that is shown, and otherwise by what the robot knows. */
function fillersOf(game: Game, truth: Replay | null): Fillers {
  const { scenario, names, objects, draft, now } = game;
  const id = draft.reading.selected;
  const roomAt = (place: Point | null | undefined, door?: string | null) => {
    const [x1, y1, x2, y2] = scenario.map.doors.find(({ name }) => name === door)?.span ?? [];
    const at = door ? { x: ((x1 ?? 0) + (x2 ?? 0)) / 2, y: ((y1 ?? 0) + (y2 ?? 0)) / 2 } : place;
    const number = at ? 1 + scenario.map.rooms.findIndex((room) => contains(room, at)) : 0;
    return number ? names.room(number) : undefined;
  };
  if (id === null) return { room: roomAt(now.me) };
  const [known, real] = [
    objects.value.get(id),
    truth?.trueObjects.value.find((each) => each.object === id),
  ];
  const verdict = truth ? hiddenTruth(truth.recording.scene, id).mark : known?.truth;
  const kind = real?.kind ?? known?.kind;
  return {
    object: String(id),
    "a kind": kind ? names.one(kind) : undefined,
    kind: kind ?? (verdict ? t(`verdict.${verdict}`) : undefined),
    room: roomAt(real ?? known?.place, (real ?? known)?.door),
  };
}
