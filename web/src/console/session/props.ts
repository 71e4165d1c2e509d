import type { Offer } from "../../admin/server/offer";
import type { Cast, SessionInfo } from "../../generated";

export interface SessionProps {
  offer: Offer;
  session: SessionInfo;
  cast: Cast;
  /** Calls a route under the session's own, and shows the session that it answers with. */
  change: (method: "POST" | "PUT", route: string, body?: unknown) => Promise<void>;
}
