/** Sentences from the catalogue in `teamcollab/protocol/words`, as the server has changed them. */

import { signal } from "@preact/signals";

export type Gaps = Record<string, string | number>;

/** Every sentence that a scenario, its task or a study has changed or added, by its full key. */
export const changedWords = signal<Record<string, string>>({});

/** The same for a study's pages. They hold before and after each game too. */
export const studyWords = signal<Record<string, string>>({});

/** A sentence that only a task or a scenario has, such as the label of a measure. */
export function wordAt(key: string): string | undefined {
  return changedWords.value[key];
}

/** Looks up one group's sentences. For a `count` of 1, it takes `KEY_one` where there is one. */
export function wordsOf<Key extends string>(group: string, usual: Record<Key, string>) {
  return (key: Key, gaps: Gaps = {}): string => {
    const chosen = gaps.count === 1 && `${key}_one` in usual ? (`${key}_one` as Key) : key;
    const full = `${group}.${chosen}`;
    const template = changedWords.value[full] ?? studyWords.value[full] ?? usual[chosen];
    return template.replace(/\{(\w+)\}/g, (gap, name) => String(gaps[name] ?? gap));
  };
}
