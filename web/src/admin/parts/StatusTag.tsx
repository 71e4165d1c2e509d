import type { SessionInfo, SessionStatus } from "../../generated";

export function isOver(status: SessionStatus): boolean {
  return status === "finished" || status === "interrupted";
}

export function StatusTag({ session }: { session: SessionInfo }) {
  if (session.broke_up) return <span class="tag status status-interrupted">broke up</span>;
  return <span class={`tag status status-${session.status}`}>{session.status}</span>;
}
