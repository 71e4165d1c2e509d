import { Alert } from "../../admin/parts/Alert";
import { castOf, profilesOf, scenarioNamed } from "../../admin/server/offer";
import { RobotBadge } from "../../common/RobotBadge";
import { HolderSelect, ScenarioNote, ScenarioSelect } from "../form/choosers";
import { type Draft, isChanged, ROBOT_NAMES, seatFor, withScenario } from "../form/draft";
import { type DraftProps, useCreation } from "../form/useCreation";

/** The short form. It shares its draft with the full one, so it names whatever that has set. */
export function Invite(props: DraftProps) {
  const { offer, draft, onChange } = props;
  const creation = useCreation(props);
  const extras = unseenChoices(draft);
  return (
    <form class="card stack start" aria-labelledby="invite-heading" onSubmit={creation.submit}>
      <h2 id="invite-heading">Invite a team</h2>
      <div class="invite-fields">
        <ScenarioSelect
          offer={offer}
          value={draft.scenario}
          onChange={(name) => onChange(withScenario(offer, draft, name))}
        />
        {draft.seats.map((seat, index) => (
          <div key={ROBOT_NAMES.charAt(index)} class="field">
            <span>
              <RobotBadge name={ROBOT_NAMES.charAt(index)} />{" "}
              {profilesOf(offer, draft.scenario)[ROBOT_NAMES.charAt(index)]?.name}
            </span>
            <HolderSelect
              offer={offer}
              cast={castOf(offer, draft.scenario)}
              isUnsure={isChanged(offer, draft)}
              label={`Holder of ${ROBOT_NAMES.charAt(index)}`}
              value={seat.holder}
              onChange={(holder) => {
                const seats = draft.seats.with(index, { ...seat, holder, options: {} });
                onChange({ ...draft, seats });
              }}
            />
          </div>
        ))}
      </div>
      {!scenarioNamed(offer, draft.scenario)?.error && (
        <ScenarioNote offer={offer} value={draft.scenario} />
      )}
      {extras.length > 0 && <p class="changed">Also set: {extras.join(", ")}.</p>}
      <Alert>{creation.problem}</Alert>
      <div class="row">
        <button type="submit" class="primary" aria-busy={creation.busy}>
          Create and get links
        </button>
        <a class="button" href="#new">
          All settings
        </a>
      </div>
    </form>
  );
}

function unseenChoices({ settings, seed, hideSeats, hideScenario, seats }: Draft): string[] {
  const chosen = {
    "a fixed seed": seed.trim(),
    "hidden holders": hideSeats,
    "a hidden scenario name": hideScenario,
    roles: seats.some(({ role }) => role),
    labels: seats.some(({ label }) => label.trim()),
    "controller options": seats.some(
      ({ holder, options }) => JSON.stringify(options) !== JSON.stringify(seatFor(holder).options),
    ),
  };
  const names = Object.entries(chosen).flatMap(([name, isSet]) => (isSet ? [name] : []));
  return [...Object.keys(settings), ...names];
}
