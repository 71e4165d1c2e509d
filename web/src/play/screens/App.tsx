import { useComputed } from "@preact/signals";
import { t } from "../../generated/words/connection";
import type { Game } from "../Game";
import { Debrief } from "./Debrief";
import { HANDED_OVER, MessagePage } from "./MessagePage";
import { Mission } from "./Mission";

export function App({ game }: { game: Game }) {
  const { ended, refusal, replaced, isHandedOver } = game.link;
  const joined = useComputed(() => game.state.value !== null);
  if (ended.value) return <Debrief game={game} ended={ended.value} />;
  if (isHandedOver.value)
    return <MessagePage title={HANDED_OVER.title}>{HANDED_OVER.text}</MessagePage>;
  if (replaced.value?.by === "controller") {
    return <MessagePage title={HANDED_OVER.title}>{t("link_ended")}</MessagePage>;
  }
  if (replaced.value || refusal.value?.code === "replaced") {
    return (
      <MessagePage title={t("elsewhere.title")} retry={t("elsewhere.retry")}>
        {t("elsewhere.text")}
      </MessagePage>
    );
  }
  if (refusal.value?.code === "interrupted") {
    return <MessagePage title={t("interrupted.title")}>{t("interrupted.text")}</MessagePage>;
  }
  // A link that has no seat has no scenario either, so only the server can say what is wrong.
  if (refusal.value)
    return <MessagePage title={t("bad_link")}>{refusal.value.message}</MessagePage>;
  return joined.value ? <Mission game={game} /> : <MessagePage title={t("connecting")} />;
}
