import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import type { Composed, Rejected } from "../../generated";
import type { Knowledge } from "../knowledge/Knowledge";

/** Between two questions, so that neither typing nor driving floods the server. */
const PAUSE_MS = 120;
const STEP_M = 0.5;
/** What was last spoken of lapses by itself. */
const RENEW_TICKS = 3 * TICKS_PER_SECOND;

export interface Read extends Composed {
  words: string;
  selected: number | null;
}

/** What the server makes of the words in the message box, asked again whenever that may change. */
export class Reading {
  /** It may be of earlier words, which keeps the options still while the next answer is awaited. */
  readonly latest = signal<Read | null>(null);
  /** Only if it is of these very words, and this selection. */
  readonly current = computed(() => {
    const read = this.latest.value;
    return read?.words === this.words.value && read.selected === this.selected ? read : null;
  });
  private isAsking = false;
  private isOutdated = false;

  constructor(
    private readonly known: Knowledge,
    private readonly words: ReadonlySignal<string>,
  ) {
    const question = computed(() => words.value.trim() && `${this.circumstances} ${words.value}`);
    effect(() => {
      if (question.value) this.renew();
      else this.latest.value = null;
    });
  }

  /** The reading that is shown, or else a new one, for the words and selection of this moment. */
  async now(): Promise<Read | Rejected> {
    return this.current.value ?? this.ask();
  }

  get selected(): number | null {
    const target = this.known.selection.value;
    return target?.kind === "object" ? target.id : null;
  }

  /** All that "this one", "it" and "this room" lean on. */
  private get circumstances(): string {
    const { state, lines, link } = this.known;
    if (!state.value) return "";
    const { me, tick } = state.value;
    const coarse = [me.x / STEP_M, me.y / STEP_M, tick / RENEW_TICKS].map(Math.floor);
    const spoken = lines.value.findLast(({ tone }) => tone !== "routine")?.seq;
    return [this.selected, me.carrying, spoken, link.connected.value, ...coarse].join();
  }

  private async ask(): Promise<Read | Rejected> {
    const { selected } = this;
    const words = this.words.value;
    const answer = await this.known.link.compose(words, selected);
    return answer.ok ? { ...answer, words, selected } : answer;
  }

  /** One question at a time, so that a slow link builds up no queue. */
  private async renew(): Promise<void> {
    this.isOutdated = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isOutdated) {
      await new Promise((next) => setTimeout(next, PAUSE_MS));
      this.isOutdated = false;
      const read = this.words.value.trim() ? await this.ask() : null;
      if (read?.ok && this.words.value.trim()) this.latest.value = read;
    }
    this.isAsking = false;
  }
}
