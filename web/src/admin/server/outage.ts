import { signal } from "@preact/signals";
import { onSite } from "../../common/site";

const ASK_MS = 1000;

/** How often the server has come back. Whatever was learnt before the last time may be untrue. */
export const comebacks = signal(0);

let isWatching = false;

/** Call when a request gets no answer. Asks after the server until it is back. */
export async function watchForComeback(): Promise<void> {
  if (isWatching) return;
  isWatching = true;
  do await new Promise((wake) => setTimeout(wake, ASK_MS));
  while (!(await isUp()));
  isWatching = false;
  comebacks.value++;
}

function isUp(): Promise<boolean> {
  const patience = AbortSignal.timeout(5 * ASK_MS);
  return fetch(onSite("/healthz"), { cache: "no-store", signal: patience }).then(
    ({ ok }) => ok,
    () => false,
  );
}
