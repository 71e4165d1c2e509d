import { Alert } from "../../admin/parts/Alert";
import { counted } from "../../common/format";
import { ScenarioNote, ScenarioSelect } from "./choosers";
import { type Draft, settingFields, withScenario } from "./draft";
import { SchemaFields } from "./SchemaFields";
import { SeatsEditor } from "./SeatsEditor";
import { type DraftProps, useCreation } from "./useCreation";

export function NewSessionPage(props: DraftProps) {
  const { offer, draft, onChange } = props;
  const creation = useCreation(props);
  const change = (part: Partial<Draft>) => onChange({ ...draft, ...part });
  const changed = Object.keys(draft.settings);
  return (
    <form class="stack" onSubmit={creation.submit}>
      <h1>New session</h1>
      <div class="columns form-columns">
        <section class="card stack" aria-labelledby="mission-heading">
          <h2 id="mission-heading">Mission</h2>
          <ScenarioSelect
            offer={offer}
            value={draft.scenario}
            onChange={(name) => onChange(withScenario(offer, draft, name))}
          />
          <ScenarioNote offer={offer} value={draft.scenario} />
          <label class="field">
            Seed
            <input
              value={draft.seed}
              placeholder="random"
              aria-describedby="seed-hint"
              onInput={(event) => change({ seed: event.currentTarget.value })}
            />
          </label>
          <p id="seed-hint" class="hint">
            Teams that get the same seed and settings meet the same scene and readings.
          </p>
          <label class="row">
            <input
              type="checkbox"
              checked={draft.hideSeats}
              onChange={() => change({ hideSeats: !draft.hideSeats })}
            />
            Hide who holds the seats from players
          </label>
          <label class="row">
            <input
              type="checkbox"
              checked={draft.hideScenario}
              onChange={() => change({ hideScenario: !draft.hideScenario })}
            />
            Hide the scenario's name from players
          </label>
        </section>
        <SeatsEditor offer={offer} draft={draft} onChange={(seats) => change({ seats })} />
      </div>
      <section class="card stack" aria-labelledby="settings-heading">
        <div class="row">
          <h2 id="settings-heading" class="grow">
            Settings
          </h2>
          <button
            type="button"
            class="small"
            disabled={changed.length === 0}
            onClick={() => change({ settings: {} })}
          >
            Undo my changes
          </button>
        </div>
        <SchemaFields
          key={draft.scenario}
          fields={settingFields(offer, draft)}
          edits={draft.settings}
          onChange={(settings) => change({ settings })}
        />
      </section>
      <div class="card row submit-bar">
        <button type="submit" class="primary" aria-busy={creation.busy}>
          Create session
        </button>
        <span class="muted">
          {draft.scenario}, {counted(draft.seats.length, "seat")}
          {changed.length > 0 && `; changed: ${changed.join(", ")}`}
        </span>
        <Alert>{creation.problem}</Alert>
      </div>
    </form>
  );
}
