import { useEffect, useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { Dialog } from "../../admin/parts/Dialog";
import { Table } from "../../admin/parts/Table";
import { call } from "../../admin/server/api";
import { comebacks } from "../../admin/server/outage";
import { usePolled } from "../../admin/server/usePolled";
import { useTask } from "../../admin/server/useTask";
import { counted } from "../../common/format";
import type { HostInfo, Hosts } from "../../generated";

const PATH = "/api/hosts";
const COLOURS = { up: "running", draining: "paused", down: "interrupted" };

/** Whether a server has hosts is fixed when it starts, so one that has none is asked once. */
export function HostList() {
  const [hasAny, setHasAny] = useState(false);
  useEffect(() => {
    call<Hosts>("GET", PATH).then(
      ({ hosts }) => setHasAny(hosts.length > 0),
      () => {},
    );
  }, [comebacks.value]);
  return hasAny ? <Listing /> : null;
}

function Listing() {
  const { value, replace } = usePolled<Hosts>(PATH);
  const [moving, setMoving] = useState<HostInfo | null>(null);
  const task = useTask();
  const order = async (host: HostInfo, action: string) =>
    replace(await call<Hosts>("POST", `${PATH}/${host.number}/${action}`));
  const button = (host: HostInfo, words: string, act: () => unknown) => (
    <button type="button" class="small" aria-label={`${words}: host ${host.number}`} onClick={act}>
      {words}
    </button>
  );
  const orderButton = (host: HostInfo, words: string, action: string) =>
    button(host, words, () => task.run(() => order(host, action)));
  return (
    <section class="card stack" aria-labelledby="hosts-heading">
      <h2 id="hosts-heading">
        Hosts <span class="hint">A draining host gets no new sessions.</span>
      </h2>
      <Table columns={["Host", "Status", "Sessions", "Seats", "Actions"]}>
        {value?.hosts.map((host) => (
          <tr key={host.number}>
            <th scope="row">
              {host.number} <span class="hint">{host.address}</span>
            </th>
            <td class="wraps">
              <span class={`tag status status-${COLOURS[host.status]}`}>{host.status}</span>
              {host.fault && <div class="error">It cannot start: {host.fault}</div>}
            </td>
            <td>{host.sessions}</td>
            <td>
              {host.seats} of {value.max_seats}
            </td>
            <td>
              <div class="row">
                {host.status === "up" && orderButton(host, "Drain", "drain")}
                {host.status === "draining" && orderButton(host, "Resume", "resume")}
                {host.status === "draining" &&
                  (host.sessions > 0
                    ? button(host, "Move its sessions", () => setMoving(host))
                    : orderButton(host, "Restart", "restart"))}
              </div>
            </td>
          </tr>
        ))}
      </Table>
      <Alert>{task.problem}</Alert>
      {moving && (
        <Dialog
          title={`Move ${counted(moving.sessions, "session")} from host ${moving.number}?`}
          confirm="Move"
          onConfirm={() => order(moving, "drain?move=true")}
          onClose={() => setMoving(null)}
        >
          <p>
            Play pauses for a few seconds, and AI teammates forget any plan that they have not
            spoken of. In a study, it is better to let the rounds end.
          </p>
        </Dialog>
      )}
    </section>
  );
}
