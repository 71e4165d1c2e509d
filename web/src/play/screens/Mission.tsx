import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../generated/words/play";
import { bindKeys } from "../controls/keyboard";
import type { Embedding } from "../embedding";
import type { Game } from "../Game";
import { actionShortcuts } from "../panels/ActionBar";
import { Chat } from "../panels/chat/Chat";
import { focusRequest } from "../panels/chat/Requests";
import { Header } from "../panels/Header";
import { Selected } from "../panels/Selected";
import { Team } from "../panels/Team";
import { ViewPanel } from "../panels/ViewPanel";
import { nextHint, pageOf } from "../tasks";
import { noticeOf } from "../tasks/notices";
import { ViewChoice } from "../views/ViewChoice";
import { Briefing } from "./Briefing";
import { MessagePage } from "./MessagePage";

export function Mission({ game, embedding = {} }: { game: Game; embedding?: Embedding }) {
  const choice = useMemo(() => new ViewChoice(game), [game]);
  const askedForBriefing = useSignal(false);
  useEffect(
    () =>
      bindKeys(game.motion.steering, {
        ...actionShortcuts(game),
        Digit5: () => choice.toggle(),
        Digit6: () => nextHint(game).offer?.run(),
        Digit7: () => choice.toggleZoom(),
        Digit8: focusRequest,
        Enter: () => document.getElementById("draft")?.focus(),
        Escape: () => game.commands.select(null),
      }),
    [game, choice],
  );
  const page = pageOf(game);
  useEffect(
    () =>
      game.listen((event) => {
        const notice = page.notice?.(game, event) ?? noticeOf(game, event);
        if (notice) game.tell(notice);
      }),
    [game, page],
  );

  if (choice.failure.value) {
    return (
      <MessagePage title={t("view.failed")} retry={t("view.reload")}>
        {choice.failure.value}
      </MessagePage>
    );
  }
  const brief = (open: boolean) => () => {
    askedForBriefing.value = open;
  };
  return (
    <div class="mission">
      <Header game={game} embedding={embedding} choice={choice} onHelp={brief(true)} />
      <ViewPanel game={game} embedding={embedding} choice={choice} />
      <aside class="sidebar" aria-label={t("sidebar")}>
        {embedding.panel}
        {game.show.team && <Team game={game} />}
        <page.ObjectTable game={game} />
        <Selected game={game} />
      </aside>
      <Chat game={game} />
      {(game.status.value === "waiting" || askedForBriefing.value) && (
        <Briefing game={game} embedding={embedding} onClose={brief(false)} />
      )}
    </div>
  );
}
