import { useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { controllerNamed } from "../../admin/server/offer";
import { useTask } from "../../admin/server/useTask";
import { CopyButton } from "../../common/CopyButton";
import { listed } from "../../common/format";
import { RobotBadge } from "../../common/RobotBadge";
import { onSite } from "../../common/site";
import type { Fill, SeatInfo } from "../../generated";
import { HolderSelect } from "../form/choosers";
import { seatFor, toSeat } from "../form/draft";
import { fleetCommand } from "./fleetCommand";
import type { SessionProps } from "./props";

/** The seats that nobody is connected to, and the ways to get them taken. */
export function Vacancies(props: SessionProps) {
  const { offer, session, cast, change } = props;
  const [chosen, setController] = useState<string | null>(null);
  const controller = chosen ?? cast.teammate;
  const task = useTask();
  const vacant = session.seats.filter(({ presence }) => presence !== "connected");
  if (vacant.length === 0) return null;
  const people = vacant.filter(({ kind }) => kind === "human");
  const { options } = toSeat(offer, seatFor(controller));
  const fill: Fill = { controller, options, robots: vacant.map(({ robot }) => robot) };
  return (
    <section class="card stack" aria-labelledby="vacancies-heading">
      <div class="row">
        <h2 id="vacancies-heading" class="grow">
          Empty seats
        </h2>
        {people.length > 1 && (
          <CopyButton text={people.map(invitation).join("\n")}>Copy all links</CopyButton>
        )}
      </div>
      {session.status === "waiting" && (
        <p class="hint">The session starts when every seat is connected and ready.</p>
      )}
      {people.map((seat) => (
        <Invitation key={seat.robot} seat={seat} />
      ))}
      {people.length > 0 && offer.server.local_only && (
        <p class="note">
          These links open on the server's own machine only. To invite other laptops, serve with{" "}
          <code>--host 0.0.0.0</code>, or set <code>--public-url</code>.
        </p>
      )}
      {vacant.some(({ kind, held_by }) => kind === "remote" && !held_by) && (
        <FleetCommand {...props} team={controller} />
      )}
      <div class="row fleet">
        <span>Or give {listed(fill.robots ?? [])} to</span>
        <HolderSelect
          offer={offer}
          cast={cast}
          label="Fleet"
          value={controller}
          onChange={setController}
          controllersOnly
        />
        <button type="button" onClick={() => task.run(() => change("POST", "fill", fill))}>
          Fill empty seats
        </button>
        <Alert>{task.problem}</Alert>
      </div>
    </section>
  );
}

function invitation({ robot, label, url }: SeatInfo): string {
  return `${label ? `${robot} (${label})` : robot}: ${url}`;
}

function Invitation({ seat: { robot, url, token } }: { seat: SeatInfo }) {
  return (
    <div class="row">
      <RobotBadge name={robot} />
      <input
        class="grow link"
        readOnly
        aria-label={`Invitation link of ${robot}`}
        value={url ?? ""}
        onFocus={(event) => event.currentTarget.select()}
      />
      <CopyButton text={url ?? ""} label={`Copy the invitation to ${robot}`}>
        Copy
      </CopyButton>
      <a
        class="button small"
        href={onSite(`/play#token=${token}`)}
        target="_blank"
        rel="noopener"
        aria-label={`Open seat ${robot} in a new tab`}
      >
        Open
      </a>
    </div>
  );
}

function FleetCommand({ offer, session, team }: SessionProps & { team: string }) {
  const source = controllerNamed(offer, team)?.source ?? null;
  const parts = fleetCommand(offer.server.base_url, session.id, { name: team, source });
  return (
    <div class="field">
      <p class="hint">
        For the remote seats, run this where <code>TEAMCOLLAB_ADMIN_TOKEN</code> is set.
        {source &&
          ` It loads ${team} as the server did, so run it on that machine and in that folder, or change the path.`}
      </p>
      <div class="row">
        <code class="grow command">
          {parts.map((part) => (
            <span key={part}>{part}</span>
          ))}
        </code>
        <CopyButton text={parts.join("")} label="Copy the command">
          Copy
        </CopyButton>
      </div>
    </div>
  );
}
