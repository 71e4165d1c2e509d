/** Putting the catalogue's sentences together. The page has no words of its own. */

import type { ComponentChildren } from "preact";
import { t } from "../generated/words/play";

/** For a sentence or a label that may begin with a name. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Fills the gaps that a sentence still has with elements. The sentence itself stays text. */
export function filled(
  sentence: string,
  gaps: Record<string, ComponentChildren>,
): ComponentChildren[] {
  return sentence.split(/(\{\w+\})/).map((part, index) => {
    const name = part.slice(1, -1);
    return index % 2 && Object.hasOwn(gaps, name) ? gaps[name] : part;
  });
}

/** "A, B and C". */
export function all(names: readonly string[]): string {
  return joined("list.and", names);
}

/** "A, B or C". */
export function either(names: readonly string[]): string {
  return joined("list.or", names);
}

function joined(key: "list.and" | "list.or", names: readonly string[]): string {
  const last = names.at(-1) ?? "";
  return names.length > 1 ? t(key, { others: names.slice(0, -1).join(", "), last }) : last;
}

/** Sentences in a row, without those that do not apply. */
export function paragraph(...sentences: (string | false | null | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

export function duration(seconds: number): string {
  return seconds % 60
    ? t("seconds", { count: Math.round(seconds) })
    : t("minutes", { count: seconds / 60 });
}

export function figure(value: number): string {
  return String(Math.round(value * 100) / 100);
}
