import { useEffect, useRef, useState } from "preact/hooks";
import { call, messageOf } from "./api";

const POLL_MS = 1000;

export interface Polled<Value> {
  /** The last answer, which stays while the server is away. */
  value: Value | null;
  problem: string | null;
  /** Takes the answer to a change, and drops a poll that set out before it. */
  replace: (value: Value) => void;
}

/** Asks for `path` once a second while the tab is in view, and at once when `prompt` changes. */
export function usePolled<Value>(path: string, prompt?: unknown): Polled<Value> {
  const [value, setValue] = useState<Value | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const generation = useRef(0);

  useEffect(() => {
    let timer: number | undefined;
    let stopped = false;
    const poll = async () => {
      const asked = generation.current;
      try {
        const answer = await call<Value>("GET", path);
        if (stopped) return;
        if (asked === generation.current) setValue(answer);
        setProblem(null);
      } catch (error) {
        if (stopped) return;
        setProblem(messageOf(error));
      }
      wait();
    };
    const wait = () => {
      timer = window.setTimeout(() => (document.hidden ? wait() : poll()), POLL_MS);
    };
    poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [path, prompt]);

  const replace = (answer: Value) => {
    generation.current++;
    setValue(answer);
  };
  return { value, problem, replace };
}
