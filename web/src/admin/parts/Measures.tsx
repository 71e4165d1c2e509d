import { figure, type Labels, labelOf } from "./results";

interface Props {
  measures: Readonly<Record<string, number>>;
  labels: Labels;
}

export function Measures({ measures, labels }: Props) {
  if (Object.keys(measures).length === 0) return null;
  return (
    <dl class="measures">
      {Object.entries(measures).map(([name, value]) => (
        <div key={name}>
          <dt>{labelOf(labels, name)}</dt>
          <dd>{figure(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
