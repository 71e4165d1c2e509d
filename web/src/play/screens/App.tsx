import { useComputed } from "@preact/signals";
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
    return <MessagePage title={HANDED_OVER.title}>{replaced.value.message}</MessagePage>;
  }
  if (replaced.value || refusal.value?.code === "replaced") {
    return (
      <MessagePage title="This seat is in use elsewhere" retry="Play here instead">
        {replaced.value?.message ?? refusal.value?.message}
      </MessagePage>
    );
  }
  if (refusal.value) {
    const interrupted = refusal.value.code === "interrupted";
    const title = interrupted ? "This mission was interrupted" : "This link does not work";
    return <MessagePage title={title}>{refusal.value.message}</MessagePage>;
  }
  return joined.value ? <Mission game={game} /> : <MessagePage title="Connecting…" />;
}
