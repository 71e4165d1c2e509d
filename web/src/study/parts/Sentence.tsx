import type { ComponentChildren } from "preact";

interface Props {
  text: string;
  /** What stands in the gaps that `text` still has. */
  parts: Record<string, ComponentChildren>;
}

/** A sentence of the catalogue with elements in it, such as a countdown. The rest stays text. */
export function Sentence({ text, parts }: Props) {
  const pieces = text.split(/\{(\w+)\}/);
  return <>{pieces.map((piece, index) => (index % 2 ? parts[piece] : piece))}</>;
}
