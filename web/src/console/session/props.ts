import type { Offer } from "../../admin/server/offer";
import type { SessionInfo } from "../../generated";

export interface SessionProps {
  offer: Offer;
  session: SessionInfo;
  /** Calls a route under the session's own, and shows the session that it answers with. */
  change: (method: "POST" | "PUT", route: string, body?: unknown) => Promise<void>;
}
