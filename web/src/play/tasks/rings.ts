import { t } from "../../generated/words/map";
import type { Ring } from "../../map/scene";
import type { Game } from "../Game";

/** None where the range is unlimited, or the study hides rings. */
export function ring(
  { show }: Game,
  kind: Ring["kind"],
  radius: number | null,
  label = t(`ring.${kind}`),
) {
  return radius && show.rings ? [{ kind, radius, label }] : [];
}
