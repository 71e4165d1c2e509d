import { call } from "../../admin/server/api";
import { fetchOffer, type Offer } from "../../admin/server/offer";
import { useTask } from "../../admin/server/useTask";
import type { SessionInfo } from "../../generated";
import { type Draft, toRequest } from "./draft";

export interface DraftProps {
  offer: Offer;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

/** Submitting creates the drafted session and goes to its page. */
export function useCreation({ draft }: DraftProps) {
  const { run, ...state } = useTask();
  const submit = (event: Event) => {
    event.preventDefault();
    run(async () => {
      // Asked again, since a scenario's file may have been edited since the page was loaded.
      const wanted = toRequest(await fetchOffer(), draft);
      const { id } = await call<SessionInfo>("POST", "/api/sessions", wanted);
      location.hash = `session=${id}`;
    });
  };
  return { ...state, submit };
}
