import { tabStore } from "./site";

const KEY = "teamcollab.trial.";

/** Notes, for this tab alone, that a seat is the experimenter's own try and not a participant's. */
export function rememberTrial(seatToken: string, session: string): void {
  tabStore.setItem(KEY + seatToken, session);
}

export function trialSession(seatToken: string): string | null {
  return tabStore.getItem(KEY + seatToken);
}
