import { useSignal } from "@preact/signals";
import { t } from "../../generated/words/study";
import type { StudyLink } from "./StudyLink";

/** For a choice that must take effect now or not at all, and so is never sent again by itself. */
export function useRequest(link: StudyLink) {
  const busy = useSignal(false);
  const problem = useSignal<string | null>(null);
  const send = async (event: string, payload?: object): Promise<boolean> => {
    if (busy.value) return false;
    busy.value = true;
    const ack = await link.ask(event, payload);
    problem.value = ack ? (ack.error?.message ?? null) : t("problem.unreachable");
    busy.value = false;
    return ack?.ok ?? false;
  };
  return { busy: busy.value, problem: problem.value, send };
}
