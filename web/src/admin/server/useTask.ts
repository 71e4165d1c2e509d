import { useRef, useState } from "preact/hooks";
import { messageOf, RequestError } from "./api";
import { comebacks } from "./outage";

export interface Task {
  busy: boolean;
  problem: string | null;
  /** Does nothing while an earlier run is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => Promise<void>;
}

interface Failure {
  error: unknown;
  comebacks: number;
}

export function useTask(): Task {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  const run = async (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const failure = await work().then(
      () => undefined,
      (error) => ({ error, comebacks: comebacks.peek() }),
    );
    running.current = false;
    setState({ busy: false, failure });
  };
  return { busy: state.busy, problem: state.failure ? describe(state.failure) : null, run };
}

function describe({ error, comebacks: before }: Failure): string {
  const isOutdated = error instanceof RequestError && error.isPassing && comebacks.value > before;
  return isOutdated ? "The server is back. If that did not happen, try again." : messageOf(error);
}
