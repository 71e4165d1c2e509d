import { useState } from "preact/hooks";
import { describeOptions, Holder, holderName } from "../../admin/parts/Holder";
import { isOver } from "../../admin/parts/StatusTag";
import { Table } from "../../admin/parts/Table";
import { CopyButton } from "../../common/CopyButton";
import { clock, TICKS_PER_SECOND } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import type { ControllerError, Presence, SeatInfo, Transport } from "../../generated";
import { HandOver } from "./HandOver";
import type { SessionProps } from "./props";

const ABSENCES: Record<Exclude<Presence, "connected">, string> = {
  empty: "Not joined",
  disconnected: "Disconnected",
  abandoned: "Abandoned",
};
const TRANSPORTS: Record<Transport, string> = {
  polling: "HTTP polling",
  websocket: "WebSocket",
  webrtc: "WebRTC",
};

export function Seats(props: SessionProps) {
  const { seats, status, profile_names, errors } = props.session;
  const [handing, setHanding] = useState<string | null>(null);
  const handed = seats.find(({ robot }) => robot === handing);
  const isLive = !isOver(status);
  return (
    <>
      <Table
        class="seats"
        aria-label="Seats"
        columns={["Robot", "Holder", ...(isLive ? ["Connection", "Actions"] : [])]}
      >
        {seats.map((seat) => (
          <tr key={seat.robot}>
            <th scope="row">
              <RobotBadge name={seat.robot} />
            </th>
            <td class="wraps" title={describeOptions(seat)}>
              <Holder seat={seat} /> {seat.role && <span class="tag">{seat.role}</span>}
              <div class="hint">
                {[profile_names[seat.robot], seat.label].filter(Boolean).join(" · ")}
              </div>
              <History seat={seat} />
              {!isLive && <div class="hint">{describeOptions(seat)}</div>}
            </td>
            {isLive && (
              <td>
                {hasStopped(seat, errors) ? (
                  <span class="error">Stopped</span>
                ) : (
                  <Connection seat={seat} isWaiting={status === "waiting"} />
                )}
              </td>
            )}
            {isLive && (
              <td>
                <div class="row">
                  <button
                    type="button"
                    class="small"
                    aria-label={`Hand over ${seat.robot}`}
                    onClick={() => setHanding(seat.robot)}
                  >
                    Hand over…
                  </button>
                  <SeatKey seat={seat} />
                </div>
              </td>
            )}
          </tr>
        ))}
      </Table>
      {handed && isLive && <HandOver {...props} seat={handed} onClose={() => setHanding(null)} />}
    </>
  );
}

/** A remote program may have come back since it failed, so only its connection tells. */
function hasStopped({ kind, robot, holders }: SeatInfo, errors: ControllerError[]): boolean {
  const since = holders.slice(1).at(-1)?.tick ?? -1;
  return kind === "controller" && errors.some((each) => each.robot === robot && each.tick > since);
}

function History({ seat: { robot, holders } }: { seat: SeatInfo }) {
  if (holders.length < 2) return null;
  return (
    <ol class="hint history" aria-label={`Who has held ${robot}`}>
      {holders.map((tenure) => (
        <li key={tenure.tick}>
          {clock(tenure.tick / TICKS_PER_SECOND)} {holderName(tenure)}
        </li>
      ))}
    </ol>
  );
}

function Connection({ seat, isWaiting }: { seat: SeatInfo; isWaiting: boolean }) {
  const { kind, presence, ready, delay_ms, transport } = seat;
  if (kind === "controller") return <span class="muted">Built in</span>;
  if (presence !== "connected") {
    return <span class={isWaiting ? "muted" : "error"}>{ABSENCES[presence]}</span>;
  }
  const details = [
    transport && TRANSPORTS[transport],
    delay_ms !== null && `${Math.round(delay_ms)} ms`,
  ];
  return (
    <>
      <span class="benign">{isWaiting ? (ready ? "Ready" : "Here, not ready") : "Connected"}</span>
      <div class="hint">{details.filter(Boolean).join(" · ")}</div>
    </>
  );
}

function SeatKey({ seat: { kind, robot, url, token } }: { seat: SeatInfo }) {
  const [name, text] = kind === "remote" ? ["token", token] : ["link", url];
  if (!text) return null;
  return (
    <CopyButton text={text} label={`Copy ${name} of ${robot}`}>
      Copy {name}
    </CopyButton>
  );
}
