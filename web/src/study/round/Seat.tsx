import { computed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../generated/words/study";
import type { Embedding } from "../../play/embedding";
import type { Game } from "../../play/Game";
import { HANDED_OVER } from "../../play/screens/MessagePage";
import { Mission } from "../../play/screens/Mission";
import { Frame, Tools } from "../parts/Frame";
import { Sheet } from "../parts/Sheet";
import type { StepProps } from "../props";

const REJOIN_MS = 1000;

interface Props extends Omit<StepProps, "step"> {
  game: Game | null;
  embedding: Embedding;
  onRejoin: () => void;
}

/** The play view, or the wait for it. A seat that was lost is asked for again. */
export function Seat({ link, view, game, embedding, onRejoin }: Props) {
  const joined = useMemo(() => computed(() => Boolean(game?.state.value)), [game]).value;
  const lost = Boolean(game?.link.refusal.value ?? game?.link.replaced.value);
  const connected = link.connected.value;
  useEffect(() => {
    if (!lost || !connected) return;
    const timer = setTimeout(onRejoin, REJOIN_MS);
    return () => clearTimeout(timer);
  }, [lost, connected]);

  const isHandedOver = game?.link.isHandedOver.value;
  if (game && joined && !lost && !isHandedOver) {
    return (
      <Mission game={game} embedding={{ ...embedding, tools: <Tools link={link} view={view} /> }} />
    );
  }
  return (
    <Frame link={link} view={view}>
      <Sheet title={isHandedOver ? HANDED_OVER.title : t("round.connecting.title")} centred>
        <div class="pulse" />
        <p class="muted">{isHandedOver ? HANDED_OVER.text : t("round.connecting")}</p>
      </Sheet>
    </Frame>
  );
}
