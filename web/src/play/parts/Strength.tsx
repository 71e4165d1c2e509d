import { t } from "../../generated/words/play";
import { filled } from "../wording";

const MOST_PIPS = 8;

export function Strength({ strength, weight }: { strength: number; weight: number | null }) {
  const length = Math.min(MOST_PIPS, Math.max(strength, weight ?? 0));
  const words = weight === null ? t("bar.strength") : t("bar.strength_and_weight", { weight });
  return (
    <p class={weight !== null && strength < weight ? "strength short" : "strength"}>
      <span>{filled(words, { strength: <b>{strength}</b> })}</span>
      <span class="pips" aria-hidden="true">
        {Array.from({ length }, (_, pip) => pip).map((pip) => (
          <i key={pip} class={pip < strength ? "full" : ""} />
        ))}
      </span>
    </p>
  );
}
