import { useEffect, useRef } from "preact/hooks";
import type { KnownObject } from "../../common/knowledge";
import { isTarget } from "../../map/scene";
import type { Game } from "../Game";
import { capitalised } from "../wording";

/** An object's number in a table, as the button that selects it. */
export function ObjectChip({
  game,
  object,
  mark,
}: {
  game: Game;
  object: KnownObject;
  mark?: string;
}) {
  const chip = useRef<HTMLButtonElement>(null);
  const isSelected = isTarget(game.selection.value, object);
  useEffect(() => {
    if (isSelected) chip.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  return (
    <button
      ref={chip}
      type="button"
      class={mark ? `object-chip mark-${mark}` : "object-chip"}
      aria-label={capitalised(game.names.thing(object))}
      aria-current={isSelected}
      onClick={() => game.commands.select({ kind: "object", id: object.id })}
    >
      {object.id}
    </button>
  );
}
