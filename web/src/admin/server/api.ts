import { onSite } from "../../common/site";
import type { Problem } from "../../generated";
import { watchForComeback } from "./outage";
import { signOut, token } from "./token";

const PATIENCE_MS = 15_000;

/** A request failed. The message is fit to show. */
export class RequestError extends Error {
  constructor(
    message: string,
    /** Null where no answer came. */
    readonly status: number | null,
  ) {
    super(message);
  }

  /** Whether asking again may well succeed. */
  get isPassing(): boolean {
    return this.status === null || this.status >= 500;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function unanswered(): RequestError {
  watchForComeback();
  return new RequestError("The server is not answering. Is teamcollab serve still running?", null);
}

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const sent = token.peek() ?? "";
  const refused = () => {
    if (token.peek() === sent) signOut({ refused: true });
    return new RequestError("The server refused the admin token.", 401);
  };
  // A header cannot carry anything else, and fetch would report it as a network failure.
  if (!/^[ -~]*$/.test(sent)) throw refused();
  const headers = { ...init.headers, Authorization: `Bearer ${sent}` };
  const options: RequestInit = { ...init, headers, cache: "no-store" };
  const response = await fetch(onSite(path), options).catch((error) => {
    throw error?.name === "AbortError" ? new RequestError("Cancelled.", null) : unanswered();
  });
  if (response.ok) return response;
  if (response.status === 401) throw refused();
  const problem: Problem | null = await response.json().catch(() => null);
  // A proxy answers so in place of a server that is down.
  if (!problem?.detail && response.status > 501) throw unanswered();
  const message = problem?.detail ?? `The server answered with status ${response.status}.`;
  throw new RequestError(message, response.status);
}

export async function call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
  const response = await request(path, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return response.json();
}

export function sessionPath(id: string): string {
  return `/api/sessions/${encodeURIComponent(id)}`;
}
