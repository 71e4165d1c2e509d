import { useEffect, useState } from "preact/hooks";
import { isOver } from "../../admin/parts/StatusTag";
import { call, sessionPath } from "../../admin/server/api";
import { castOf, type Offer } from "../../admin/server/offer";
import type { Cast, SessionInfo } from "../../generated";

/** Who can play a session. Until the server has said, its listed scenario is the best guess. */
export function useCast(offer: Offer, session: SessionInfo | null | undefined): Cast {
  const [cast, setCast] = useState<Cast | null>(null);
  useEffect(() => {
    if (!session || isOver(session.status)) return;
    call<Cast>("GET", `${sessionPath(session.id)}/cast`).then(setCast, () => {});
  }, [offer, session?.id, session?.epoch]);
  return cast ?? { teammate: castOf(offer, session?.based_on ?? "").teammate, unable: {} };
}
