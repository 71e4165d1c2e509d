import type { Verdict } from "../generated";
import { t } from "../generated/words/hazards";
import { MARK_SIGNS } from "../map/pieces";
import type { KnownObject } from "./knowledge";

export function VerdictWord({ verdict }: { verdict: Verdict }) {
  return (
    <span class={verdict}>
      <span aria-hidden="true">{MARK_SIGNS[verdict]}</span>{" "}
      <span class="in-full">{t(`verdict.${verdict}`)}</span>
    </span>
  );
}

interface Props {
  object: KnownObject;
  me: string;
  opinions?: boolean;
}

/** Sensor readings as solid chips; what someone merely thinks or says, as words. */
export function Evidence({ object, me, opinions = true }: Props) {
  const { beliefs, claims } = opinions ? object : { beliefs: {}, claims: {} };
  return (
    <ul class="evidence">
      {object.readings.map(({ source, verdict, confidence, via }) => (
        <li key={source} class="reading">
          <b>{source === me ? t("evidence.you") : source}</b> <VerdictWord verdict={verdict} />{" "}
          {confidence}%
          {via && <span class="muted in-full"> {t("evidence.via", { robot: via })}</span>}
        </li>
      ))}
      {Object.entries(beliefs).map(([robot, percent]) => (
        <li key={`belief ${robot}`} class="opinion">
          {t("evidence.belief", { robot, percent })}
        </li>
      ))}
      {Object.entries(claims).map(([robot, verdict]) => (
        <li key={`claim ${robot}`} class="opinion">
          {t("evidence.claim", { robot, verdict: t(`verdict.${verdict}`) })}
        </li>
      ))}
    </ul>
  );
}
