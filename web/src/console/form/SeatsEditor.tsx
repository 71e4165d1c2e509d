import { useState } from "preact/hooks";
import { controllerNamed, type Offer } from "../../admin/server/offer";
import { RobotBadge } from "../../common/RobotBadge";
import type { Role } from "../../generated";
import { HolderSelect } from "./choosers";
import { optionFields, ROBOT_NAMES, type SeatDraft, seatFor } from "./draft";
import { SchemaFields } from "./SchemaFields";

const ROLES: Record<Role, string> = {
  leader: "Leader",
  follower: "Follower",
  scout: "Scout",
  lifter: "Lifter",
};

interface Props {
  offer: Offer;
  seats: readonly SeatDraft[];
  onChange: (seats: readonly SeatDraft[]) => void;
}

export function SeatsEditor({ offer, seats, onChange }: Props) {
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
          onClick={() => onChange([...seats, seatFor(offer.default)])}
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
  robot: string;
  seat: SeatDraft;
  onChange: (seat: SeatDraft) => void;
}

function SeatRow({ offer, robot, seat, onChange }: RowProps) {
  const [open, setOpen] = useState(false);
  const fields = optionFields(offer, seat.holder);
  const changes = Object.keys(seat.options).length;
  return (
    <div class="seat-draft">
      <RobotBadge name={robot} />
      <HolderSelect
        offer={offer}
        label={`Holder of ${robot}`}
        value={seat.holder}
        onChange={(holder) => onChange({ ...seat, holder, options: {} })}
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
