import { useEffect, useRef } from "preact/hooks";
import { t } from "../../generated/words/play";
import { drawEachFrame } from "../../map/drawEachFrame";
import type { Game } from "../Game";
import type { FirstPersonView } from "./firstPerson/FirstPersonView";
import type { SceneSource } from "./SceneSource";
import type { ViewChoice } from "./ViewChoice";

const DRAG_THRESHOLD_PX = 6;
/** Dragging across the whole picture turns by this much. */
const DRAG_RADIANS = 2.2;

interface Props {
  game: Game;
  source: SceneSource;
  choice: ViewChoice;
}

/** Fetches three.js when first shown. A click points, and a drag turns. */
export function FirstPersonCanvas({ game, source, choice }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<FirstPersonView | null>(null);
  const drag = useRef<{ x: number; turning: boolean } | null>(null);

  useEffect(() => {
    let stop = () => {};
    import("./firstPerson/FirstPersonView")
      .then(
        ({ FirstPersonView }) => {
          if (!canvas.current) return;
          const created = new FirstPersonView(canvas.current, game.scenario);
          view.current = created;
          stop = drawEachFrame(canvas.current, source.frame, (scene) => created.draw(scene));
        },
        () => choice.fail("not_fetched"),
      )
      .catch(() => choice.fail("no_webgl"));
    return () => {
      stop();
      view.current?.dispose();
    };
  }, [game, source, choice]);

  const pick = (event: MouseEvent) => view.current?.pick({ x: event.offsetX, y: event.offsetY });
  return (
    <canvas
      ref={canvas}
      class="map-canvas first-person"
      role="img"
      aria-label={t("view.first_person")}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { x: event.clientX, turning: false };
      }}
      onPointerMove={(event) => {
        const { currentTarget, clientX, buttons } = event;
        if (!drag.current || buttons === 0) {
          currentTarget.style.cursor = pick(event)?.target ? "pointer" : "";
        } else if (drag.current.turning || Math.abs(clientX - drag.current.x) > DRAG_THRESHOLD_PX) {
          const share = (clientX - drag.current.x) / currentTarget.clientWidth;
          game.motion.steering.turn(share * DRAG_RADIANS);
          drag.current = { x: clientX, turning: true };
        }
      }}
      onClick={(event) => {
        const picked = drag.current?.turning ? null : pick(event);
        drag.current = null;
        if (picked) game.commands.point(picked);
      }}
    />
  );
}
