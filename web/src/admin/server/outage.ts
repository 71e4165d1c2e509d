import { signal } from "@preact/signals";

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
  return fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(5 * ASK_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}
