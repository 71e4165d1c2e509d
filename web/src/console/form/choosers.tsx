import { Alert } from "../../admin/parts/Alert";
import { KIND_NAMES } from "../../admin/parts/Holder";
import { type Offer, scenarioNamed } from "../../admin/server/offer";

interface Props {
  offer: Offer;
  value: string;
  onChange: (value: string) => void;
}

export function ScenarioSelect({ offer, value, onChange }: Props) {
  return (
    <label class="field">
      Scenario
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {offer.scenarios.map(({ name, error }) => (
          <option key={name} value={name}>
            {error ? `${name} (has an error)` : name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ScenarioNote({ offer, value }: Omit<Props, "onChange">) {
  const scenario = scenarioNamed(offer, value);
  if (scenario?.error) return <Alert>{scenario.error}</Alert>;
  return <p class="hint">{scenario?.description}</p>;
}

/** Lists the server's controllers and, unless `controllersOnly`, a person and a remote program. */
export function HolderSelect(props: Props & { label?: string; controllersOnly?: boolean }) {
  const { offer, value, onChange, label, controllersOnly } = props;
  const kinds = controllersOnly ? [] : Object.entries(KIND_NAMES);
  return (
    <select aria-label={label} value={value} onChange={(e) => onChange(e.currentTarget.value)}>
      {kinds.map(([kind, name]) => (
        <option key={kind} value={kind}>
          {name}
        </option>
      ))}
      <optgroup label="AI controllers">
        {offer.controllers.map(({ name, privileged }) => (
          <option key={name} value={name} disabled={privileged}>
            {privileged ? `${name} (privileged: headless runs only)` : name}
          </option>
        ))}
      </optgroup>
    </select>
  );
}
