import { useId, useState } from "preact/hooks";
import { Alert } from "../../admin/parts/Alert";
import { messageOf } from "../../admin/server/api";
import { allOf, type Edits, type Field, isEdited, toText, wholeValue } from "./schema";

interface Props {
  fields: readonly Field[];
  edits: Edits;
  onChange: (edits: Edits) => void;
}

/** Fields carry the names that scenario files and `--set` use. */
export function SchemaFields({ fields, edits, onChange }: Props) {
  const edit = (field: Field, text: string) => {
    const { [field.key]: _, ...others } = edits;
    onChange(text === toText(field, field.initial) ? others : { ...others, [field.key]: text });
  };
  const largeLast = fields.toSorted(
    (a, b) => Number(a.kind === "json") - Number(b.kind === "json"),
  );
  return (
    <div class="settings">
      {largeLast.map((field) =>
        field.parts.length > 0 ? (
          <Group key={field.key} field={field} edits={edits} onChange={onChange} onEdit={edit} />
        ) : (
          <Setting
            key={field.key}
            field={field}
            edited={edits[field.key]}
            onEdit={(text) => edit(field, text)}
          />
        ),
      )}
    </div>
  );
}

interface GroupProps extends Omit<Props, "fields"> {
  field: Field;
  onEdit: (field: Field, text: string) => void;
}

/** Opens into a field for each of its parts. Only its JSON can add or remove one. */
function Group({ field, edits, onChange, onEdit }: GroupProps) {
  const [isOpen, setOpen] = useState(false);
  const [wantsJson, setWantsJson] = useState(false);
  const [problem, setProblem] = useState("");
  const toJson = () => {
    const within = allOf(field.parts).map(({ key }) => key);
    const others = Object.entries(edits).filter(([key]) => !within.includes(key));
    try {
      const text = toText(field, wholeValue(field, edits));
      if (isEdited(field, edits)) onChange({ ...Object.fromEntries(others), [field.key]: text });
      setWantsJson(true);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  if (wantsJson || Object.hasOwn(edits, field.key)) {
    return (
      <Setting field={field} edited={edits[field.key]} onEdit={(text) => onEdit(field, text)} />
    );
  }
  return (
    <details class="setting-group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{field.key}</code> {isEdited(field, edits) && <span class="changed">changed </span>}
        <span class="hint">{field.description || gistOf(field)}</span>
      </summary>
      {isOpen && (
        <div class="stack">
          <SchemaFields fields={field.parts} edits={edits} onChange={onChange} />
          <div class="row">
            <button type="button" class="small" onClick={toJson}>
              Edit {field.key} as JSON
            </button>
            <Alert>{problem}</Alert>
          </div>
        </div>
      )}
    </details>
  );
}

/** What tells an entry from its neighbours: its first setting, where that is a text. */
function gistOf({ parts: [first] }: Field): string {
  return typeof first?.initial === "string" ? `${first.name}: ${first.initial}` : "";
}

function Setting(props: { field: Field; edited?: string; onEdit: (text: string) => void }) {
  const { field, edited, onEdit } = props;
  const id = useId();
  const control = {
    id,
    value: edited ?? toText(field, field.initial),
    "aria-describedby": `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) => onEdit(event.currentTarget.value),
  };
  return (
    <div class={`field setting-${field.kind}`}>
      <div class="row">
        <label for={id}>
          <code>
            <span class="visually-hidden">{field.key.slice(0, -field.name.length)}</span>
            {field.name}
          </code>
        </label>
        {edited !== undefined && <span class="changed">changed</span>}
      </div>
      {field.kind === "choice" ? (
        <select {...control}>
          {field.initial === undefined && !field.nullable && <option value="">choose</option>}
          {field.choices.map((choice) => (
            <option key={String(choice)} value={toText(field, choice)}>
              {String(choice)}
            </option>
          ))}
        </select>
      ) : field.kind === "json" ? (
        <textarea {...control} rows={2} spellcheck={false} />
      ) : (
        <input {...control} placeholder={field.nullable ? "null" : undefined} />
      )}
      <span id={`${id}-hint`} class="hint">
        {field.description} {field.kind === "json" && "As JSON."}
        {field.kind === "words" && "With commas between."}
      </span>
    </div>
  );
}
