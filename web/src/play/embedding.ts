import type { ComponentChildren } from "preact";
import type { Show } from "../generated";

export const SHOW_ALL: Show = {
  briefing: true,
  hints: true,
  replies: true,
  rings: true,
  team: true,
  beliefs: true,
  score: true,
  clock: true,
};

/** What a page that embeds the play view puts into it. */
export interface Embedding {
  title?: string;
  /** In the header, beside the title. */
  tools?: ComponentChildren;
  /** Read before the start, above the briefing. */
  intro?: ComponentChildren;
  /** Beside the Ready button, until that is pressed. */
  deadline?: ComponentChildren;
  /** Above the team list. */
  panel?: ComponentChildren;
  /** Replaces the hint's words. */
  advice?: ComponentChildren;
  /** Replaces the words of a pause, where that page knows the cause. */
  pause?: Interruption | null;
}

export interface Interruption {
  title: string;
  text: ComponentChildren;
}
