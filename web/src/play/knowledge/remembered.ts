import { type Signal, signal } from "@preact/signals";
import { tabStore } from "../../common/site";

/** A signal that a reload of this tab does not reset. Each seat's token has its own. */
export function remembered<T>(token: string, name: string, initial: T): Signal<T> {
  const key = `teamcollab.${name}.${token}`;
  const kept = signal(initial);
  try {
    kept.value = JSON.parse(tabStore.getItem(key) ?? "null") ?? initial;
    kept.subscribe((value) => tabStore.setItem(key, JSON.stringify(value)));
  } catch {
    // A browser that blocks cookies blocks this storage too, and the game goes on without it.
  }
  return kept;
}
