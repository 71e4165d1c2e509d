import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../generated/words/briefing";
import type { Embedding } from "../embedding";
import type { Game } from "../Game";
import { pageOf } from "../tasks";
import { all } from "../wording";

interface Props {
  game: Game;
  embedding: Embedding;
  onClose: () => void;
}

/** All that a newcomer needs. Before the start it is also the lobby, and cannot be closed. */
export function Briefing({ game, embedding, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { Instructions } = pageOf(game);
  const waiting = game.status.value === "waiting";
  return (
    <dialog
      ref={dialog}
      class={game.show.briefing ? "briefing card" : "briefing brief card"}
      aria-labelledby="briefing-title"
      onClose={() => (waiting ? dialog.current?.showModal() : onClose())}
    >
      <div class="stack">
        {embedding.intro && <div class="intro">{embedding.intro}</div>}
        {game.show.briefing ? (
          <Instructions game={game} />
        ) : (
          <h2 id="briefing-title">
            {t("about_to_start", { title: embedding.title ?? t("the_mission") })}
          </h2>
        )}
        {waiting ? (
          <Readiness game={game} embedding={embedding} />
        ) : (
          <div class="readiness">
            <p class="muted">{t("goes_on")}</p>
            <button type="button" class="primary" onClick={onClose}>
              {t("back")}
            </button>
          </div>
        )}
      </div>
    </dialog>
  );
}

function Readiness({ game, embedding }: Omit<Props, "onClose">) {
  const { lobby, isReady, connected } = game.link;
  const announcement = game.announcements.unread.value;
  const others = lobby.value?.seats.filter(({ robot }) => robot !== game.name) ?? [];
  const awaited = others
    .filter(({ ready }) => ready === false)
    .map(({ robot, connected }) => t(connected ? "still_reading" : "absent", { robot }));
  let words = t(isReady.value ? "waiting" : "starts_when_ready");
  if (awaited.length) words = t("waiting_for", { who: all(awaited) });
  if (!connected.value) words = t("reconnecting");
  return (
    <div class="readiness">
      <p class="muted" role="status">
        {announcement && <strong>{announcement.text} </strong>}
        {words} {connected.value && !isReady.value && embedding.deadline}
      </p>
      {embedding.tools}
      <button
        type="button"
        class="primary"
        autofocus
        disabled={isReady.value}
        onClick={() => game.link.ready()}
      >
        {t(isReady.value ? "is_ready" : "ready")}
      </button>
    </div>
  );
}
