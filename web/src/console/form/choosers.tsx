import { HAZARDS } from "../../admin/hazards";
import { Alert } from "../../admin/parts/Alert";
import { KIND_NAMES } from "../../admin/parts/Holder";
import { type Offer, scenarioNamed } from "../../admin/server/offer";
import type { Cast } from "../../generated";
import { WIZARD } from "./draft";

interface Props {
  offer: Offer;
  value: string;
  onChange: (value: string) => void;
}

export function ScenarioSelect({ offer, value, onChange }: Props) {
  const tasks = [...new Set([HAZARDS, ...offer.scenarios.map(({ task }) => task)])].sort(
    (a, b) => Number(a === null) - Number(b === null),
  );
  return (
    <label class="field">
      Scenario
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {tasks.map((task) => (
          <optgroup key={task} label={task ? `Task: ${task}` : "Files with errors"}>
            {offer.scenarios
              .filter((scenario) => scenario.task === task)
              .map(({ name, error, description }) => (
                <option key={name} value={name} title={description}>
                  {error ? `${name} (has an error)` : name}
                </option>
              ))}
          </optgroup>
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

interface HolderProps extends Props {
  cast: Cast;
  label?: string;
  controllersOnly?: boolean;
  withWizard?: boolean;
  /** The settings have been changed since `cast` was judged, so the server has the last word. */
  isUnsure?: boolean;
}

/** Lists the server's controllers and, unless `controllersOnly`, a person and a remote program. */
export function HolderSelect(props: HolderProps) {
  const { offer, cast, value, onChange, label, controllersOnly, withWizard, isUnsure } = props;
  const kinds = controllersOnly ? [] : Object.entries(KIND_NAMES);
  const unable = offer.controllers.filter(({ name }) => Object.hasOwn(cast.unable, name));
  return (
    <select aria-label={label} value={value} onChange={(e) => onChange(e.currentTarget.value)}>
      {kinds.map(([kind, name]) => (
        <option key={kind} value={kind}>
          {name}
        </option>
      ))}
      {withWizard && <option value={WIZARD}>Wizard</option>}
      <optgroup label="AI controllers">
        {offer.controllers
          .filter((controller) => !unable.includes(controller))
          .map(({ name, privileged }) => (
            <option key={name} value={name} disabled={privileged}>
              {privileged ? `${name} (privileged: headless runs only)` : name}
            </option>
          ))}
      </optgroup>
      {unable.length > 0 && (
        <optgroup label={isUnsure ? "Cannot play it unchanged" : "Cannot play this scenario"}>
          {unable.map(({ name, privileged }) => (
            <option
              key={name}
              value={name}
              title={cast.unable[name]}
              disabled={privileged || !isUnsure}
            >
              {name}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}
