import { useState } from "preact/hooks";
import { castOf, controllerNamed, type Offer, profilesOf } from "../../admin/server/offer";
import { RobotBadge } from "../../common/RobotBadge";
import type { Role } from "../../generated";
import { HolderSelect } from "./choosers";
import { type Draft, isChanged, optionFields, ROBOT_NAMES, type SeatDraft, seatFor } from "./draft";
import { SchemaFields } from "./SchemaFields";

const ROLES: Record<Role, string> = {
  leader: "Leader",
  follower: "Follower",
  scout: "Scout",
  lifter: "Lifter",
};

interface Props {
  offer: Offer;
  draft: Draft;
  onChange: (seats: readonly SeatDraft[]) => void;
}

export function SeatsEditor({ offer, draft, onChange }: Props) {
  const { seats, scenario } = draft;
  return (
    <section class="card stack" aria-labelledby="seats-heading">
      <div class="row">
        <h2 id="seats-heading" class="grow">
          Seats
        </h2>
        <button
          type="button"
          class="small"
          disabled={seats.length === ROBOT_NAMES.length}
          onClick={() => onChange([...seats, seatFor(castOf(offer, scenario).teammate)])}
        >
          Add a seat
        </button>
        <button
          type="button"
          class="small"
          disabled={seats.length === 1}
          onClick={() => onChange(seats.slice(0, -1))}
        >
          Remove the last
        </button>
      </div>
      <div class="seat-draft hint" aria-hidden="true">
        <span />
        <span>Holder</span>
        <span>Role</span>
        <span>Label</span>
      </div>
      {seats.map((seat, index) => (
        <SeatRow
          key={ROBOT_NAMES.charAt(index)}
          offer={offer}
          draft={draft}
          robot={ROBOT_NAMES.charAt(index)}
          seat={seat}
          onChange={(changed) => onChange(seats.with(index, changed))}
        />
      ))}
      <p class="hint">
        Players see roles and labels. A controller with no role takes the one that its team needs.
      </p>
    </section>
  );
}

interface RowProps {
  offer: Offer;
  draft: Draft;
  robot: string;
  seat: SeatDraft;
  onChange: (seat: SeatDraft) => void;
}

function SeatRow({ offer, draft, robot, seat, onChange }: RowProps) {
  const [open, setOpen] = useState(false);
  const fields = optionFields(offer, seat.holder);
  const changes = Object.keys(seat.options).length;
  return (
    <div class="seat-draft">
      <RobotBadge name={robot} />
      <HolderSelect
        offer={offer}
        cast={castOf(offer, draft.scenario)}
        isUnsure={isChanged(offer, draft)}
        label={`Holder of ${robot}`}
        value={seat.holder}
        onChange={(holder) => onChange({ ...seat, holder, options: seatFor(holder).options })}
      />
      <select
        aria-label={`Role of ${robot}`}
        value={seat.role}
        onChange={(event) => onChange({ ...seat, role: event.currentTarget.value as Role | "" })}
      >
        <option value="">{controllerNamed(offer, seat.holder) ? "Default" : "None"}</option>
        {Object.entries(ROLES).map(([role, name]) => (
          <option key={role} value={role}>
            {name}
          </option>
        ))}
      </select>
      <input
        aria-label={`Label of ${robot}`}
        value={seat.label}
        placeholder={profilesOf(offer, draft.scenario)[robot]?.name ?? undefined}
        onInput={(event) => onChange({ ...seat, label: event.currentTarget.value })}
      />
      {fields.length > 0 && (
        <button
          type="button"
          class="small"
          aria-label={`Options of ${robot}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          Options{changes > 0 && ` (${changes})`}
        </button>
      )}
      {open && fields.length > 0 && (
        <fieldset class="seat-options stack" aria-label={`Options of ${robot}`}>
          <p class="hint">{controllerNamed(offer, seat.holder)?.description}</p>
          <SchemaFields
            fields={fields}
            edits={seat.options}
            onChange={(options) => onChange({ ...seat, options })}
          />
        </fieldset>
      )}
    </div>
  );
}
