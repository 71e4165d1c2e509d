import { isScript, settingValue } from "../../admin/parts/settings";
import { scenarioNamed } from "../../admin/server/offer";
import type { SessionProps } from "./props";

const UNLISTED = ["format", "name", "description"];

export function Settings({ offer, session: { based_on, settings, task } }: SessionProps) {
  if (!based_on && Object.keys(settings).length === 0) return null;
  const values = scenarioNamed(offer, based_on ?? "")?.values ?? {};
  const unused = offer.tasks.find(({ name }) => name === task)?.unused_settings ?? [];
  const usual = Object.entries({ ...(values.task_settings as object), ...values }).filter(
    ([key]) => !(key in settings || UNLISTED.includes(key) || unused.includes(key)),
  );
  const scripts = Object.entries(settings).filter(([key]) => isScript(key));
  const changed = Object.entries(settings).filter(([key]) => !isScript(key));
  return (
    <section class="card stack" aria-labelledby="settings-heading">
      <h2 id="settings-heading">Settings</h2>
      {changed.length > 0 && <Values entries={changed} />}
      {scripts.length > 0 && (
        <details>
          <summary>Its scripts, which may give away the truth</summary>
          <Values entries={scripts} />
        </details>
      )}
      {based_on && (
        <details>
          <summary>
            {changed.length + scripts.length ? "The rest are" : "All are"} those of{" "}
            <code>{based_on}</code>
          </summary>
          <Values entries={usual} />
        </details>
      )}
    </section>
  );
}

function Values({ entries }: { entries: [string, unknown][] }) {
  return (
    <dl class="setting-values">
      {entries.map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{settingValue(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
