import type { ComponentChildren } from "preact";

interface Props {
  columns: string[];
  class?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

export function Table({ columns, children, ...attributes }: Props) {
  return (
    <table {...attributes}>
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
