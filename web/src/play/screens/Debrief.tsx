import type { ComponentChildren } from "preact";
import { clock } from "../../common/format";
import { onSite } from "../../common/site";
import { trialSession } from "../../common/trial";
import type { Ended } from "../../generated";
import { t } from "../../generated/words/debrief";
import type { Game } from "../Game";
import { pageOf } from "../tasks";
import { paragraph } from "../wording";
import { MessagePage } from "./MessagePage";

interface Props {
  game: Game;
  ended: Ended;
  title?: string;
  /** The ways onward. */
  children?: ComponentChildren;
}

export function Debrief({ game, ended, title = t("title"), children }: Props) {
  const { ended_by, elapsed_s, score, summary } = ended;
  const ending = ended_by === "complete" && summary?.quality === 1 ? "perfect" : ended_by;
  const how = t(`ended.${ending}`, { time: clock(elapsed_s) });
  const thanks = !children && t("thanks");
  // The score of a game that broke says nothing of its players.
  if (ended_by === "error" || !(score ?? summary)) {
    return (
      <MessagePage title={title} onward={children}>
        {paragraph(how, thanks)}
      </MessagePage>
    );
  }
  const { Results, headline } = pageOf(game);
  return (
    <main class="debrief">
      <header>
        <div>
          <h1>{title}</h1>
          <p class="muted">{paragraph(how, headline?.(ended), thanks)}</p>
        </div>
        {children ?? <WhatNext game={game} />}
      </header>
      <Results game={game} ended={ended} />
    </main>
  );
}

/** Only for whoever started this mission from the console: a participant has no business there. */
function WhatNext({ game }: { game: Game }) {
  const session = trialSession(game.token);
  if (!session) return null;
  return (
    <nav class="row" aria-label={t("next")}>
      <a class="button" href={onSite(`/replay#session=${session}`)}>
        {t("replay")}
      </a>
      <a class="button primary" href={onSite("/")}>
        {t("again")}
      </a>
    </nav>
  );
}
