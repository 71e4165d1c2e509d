import { signal } from "@preact/signals";
import { tabStore } from "../../common/site";

const KEY = "teamcollab.admin-token";

/** The admin token. It is kept for this tab alone, and never stays in the address bar. */
export const token = signal(tabStore.getItem(KEY));
/** Whether the server turned the last token away. */
export const wasRefused = signal(false);

export function signIn(value: string): void {
  tabStore.setItem(KEY, value);
  wasRefused.value = false;
  token.value = value;
}

export function signOut({ refused }: { refused: boolean }): void {
  tabStore.removeItem(KEY);
  wasRefused.value = refused;
  token.value = null;
}

export function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function takeTokenFromAddress(): void {
  const parameters = fragment();
  const given = parameters.get("token");
  if (given === null) return;
  parameters.delete("token");
  const rest = parameters.toString();
  history.replaceState(null, "", location.pathname + (rest && `#${rest}`));
  if (given) signIn(given);
}
