import type { ComponentChildren } from "preact";
import { clock, TICKS_PER_SECOND } from "../../common/format";
import type { ControllerError } from "../../generated";

interface Props {
  fault: ControllerError;
  /** Otherwise the controller plays on. */
  stopped: boolean;
  /** Goes first, to say where it happened. */
  children?: ComponentChildren;
}

export function ControllerFault({ fault, stopped, children }: Props) {
  const { tick, robot, controller, message } = fault;
  return (
    <p class={stopped ? "alert" : "note"} role={stopped ? "alert" : "status"}>
      {children}
      <b>
        The controller of {robot} ({controller}) {stopped ? "failed" : "warned"} at{" "}
        {clock(tick / TICKS_PER_SECOND)}:
      </b>{" "}
      {message}
    </p>
  );
}
