import { clock } from "../../common/format";
import type { Summary } from "../../generated";
import { t } from "../../generated/words/debrief";
import { filled } from "../wording";

/** Quality times speed, which is how every task is scored. */
export function Equation({
  quality,
  tsw,
  team_score,
}: Pick<Summary, "quality" | "tsw" | "team_score">) {
  const figures = [
    [t("quality"), quality, "×"],
    [t("speed"), tsw, "="],
    [t("team_score"), team_score, ""],
  ] as const;
  return (
    <div class="equation">
      {figures.map(([name, value, sign]) => (
        <>
          <p>
            {name} <b>{value.toFixed(2)}</b>
          </p>
          {sign && <span>{sign}</span>}
        </>
      ))}
    </div>
  );
}

export function SpeedNote({ allowed, taken }: { allowed: number; taken: number }) {
  const words = t("speed_means", { allowed: clock(allowed), taken: clock(taken) });
  return <p class="muted">{filled(words, { speed: <b>{t("speed")}</b> })}</p>;
}
