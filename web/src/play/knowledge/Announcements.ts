import { computed, type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../common/format";
import type { ChatLine } from "./chat";
import { remembered } from "./remembered";

const NEWS_TICKS = 10 * TICKS_PER_SECOND;

/**
 * The experimenter's latest words, until the player has seen them. A reload remembers that.
 * The scenario's own news comes second, and goes by itself, since it covers the hint. So does a
 * teammate's word on its own mistake.
 */
export class Announcements {
  readonly unread = computed(() => {
    const latest = this.latest.value;
    return latest && identity(latest) !== this.read.value ? latest : this.news.value;
  });
  private readonly latest = signal<ChatLine | null>(null);
  private readonly news = signal<ChatLine | null>(null);
  private readonly read: Signal<string>;

  constructor(token: string) {
    this.read = remembered(token, "announcement", "");
  }

  take(lines: readonly ChatLine[]): void {
    this.latest.value = lines.findLast(({ tone }) => tone === "announcement") ?? this.latest.value;
    this.news.value =
      lines.findLast(({ tone, isOwningUp }) => tone === "news" || isOwningUp) ?? this.news.value;
  }

  age(tick: number): void {
    if (tick - (this.news.peek()?.tick ?? tick) > NEWS_TICKS) this.news.value = null;
  }

  dismiss(): void {
    const shown = this.unread.value;
    if (shown?.tone === "announcement") this.read.value = identity(shown);
    else this.news.value = null;
  }
}

function identity({ seq, text }: ChatLine): string {
  return `${seq} ${text}`;
}
