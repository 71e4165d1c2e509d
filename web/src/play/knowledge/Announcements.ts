import { computed, type Signal, signal } from "@preact/signals";
import type { ChatLine } from "./chat";
import { remembered } from "./remembered";

/** The experimenter's or the scenario's latest words, until the player has seen them. A reload remembers that. */
export class Announcements {
  readonly unread = computed(() => {
    const latest = this.latest.value;
    return latest && identity(latest) !== this.read.value ? latest : null;
  });
  private readonly latest = signal<ChatLine | null>(null);
  private readonly read: Signal<string>;

  constructor(token: string) {
    this.read = remembered(token, "announcement", "");
  }

  take(lines: readonly ChatLine[]): void {
    this.latest.value = lines.findLast(({ from }) => !from) ?? this.latest.value;
  }

  dismiss(): void {
    if (this.latest.value) this.read.value = identity(this.latest.value);
  }
}

function identity({ seq, text }: ChatLine): string {
  return `${seq} ${text}`;
}
