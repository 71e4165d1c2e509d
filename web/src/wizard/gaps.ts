export type Fillers = Partial<Record<"object" | "kind" | "a kind" | "room", string>>;

export interface Filled {
  /** Without the gaps that are still open. */
  text: string;
  /** Where the first of those was. */
  caret: number | null;
  needsSelection: boolean;
}

export function fill(line: string, fillers: Fillers): Filled {
  const filled: Filled = { text: "", caret: null, needsSelection: false };
  for (const [index, part] of line.split(/\{(object|kind|a kind|room|\.\.\.)\}/).entries()) {
    const words = index % 2 ? fillers[part as keyof Fillers] : part;
    if (words === undefined) {
      filled.caret ??= filled.text.length;
      filled.needsSelection ||= part !== "...";
    }
    filled.text += words ?? "";
  }
  return filled;
}
