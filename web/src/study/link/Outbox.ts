import { signal } from "@preact/signals";
import type { StudyAck } from "../../generated";

export interface Letter {
  event: string;
  payload: object;
  /** A later letter on the same subject replaces this one, if it has not left yet. */
  subject: string;
}

/** Resolves to null where no acknowledgement came. */
type Send = (event: string, payload: object) => Promise<StudyAck | null>;
type Store = Pick<Storage, "getItem" | "setItem">;

/** Typing makes a letter a key; the pause lets them merge. */
const SPACING_MS = 150;
const RETRY_MS = 1000;

/** Delivers requests in order, again and again until each is acknowledged. A reload keeps them. */
export class Outbox {
  readonly letters = signal<readonly Letter[]>([]);
  /** Why the server refused the last letter on each subject. */
  readonly refusals = signal<Readonly<Record<string, string>>>({});
  /** The last letter on each subject since the page opened, whether it has left or not. */
  readonly latest = new Map<string, Letter>();
  private sending = false;

  constructor(
    private readonly send: Send,
    private readonly store: Store,
    private readonly key: string,
  ) {
    this.letters.value = JSON.parse(store.getItem(key) ?? "[]");
    for (const letter of this.letters.value) this.latest.set(letter.subject, letter);
    this.deliver();
  }

  post(letter: Letter): void {
    this.latest.set(letter.subject, letter);
    this.keep([...this.letters.value.filter(({ subject }) => subject !== letter.subject), letter]);
    this.deliver();
  }

  holds(subject: string): boolean {
    return this.letters.value.some((letter) => letter.subject === subject);
  }

  clear(): void {
    this.keep([]);
  }

  private keep(letters: readonly Letter[]): void {
    this.letters.value = letters;
    this.store.setItem(this.key, JSON.stringify(letters));
  }

  private async deliver(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let letter = this.letters.value[0]; letter; letter = this.letters.value[0]) {
      const ack = await this.send(letter.event, letter.payload);
      const again = !ack || ack.error?.code === "unavailable" || ack.error?.code === "rate_limited";
      if (!again) this.settle(letter, ack);
      await new Promise((next) => setTimeout(next, again ? RETRY_MS : SPACING_MS));
    }
    this.sending = false;
  }

  private settle(letter: Letter, { error }: StudyAck): void {
    const { [letter.subject]: _, ...others } = this.refusals.value;
    // A letter for a step that has passed was either delivered before, or overtaken.
    const refused = error && error.code !== "wrong_step";
    this.refusals.value = refused ? { ...others, [letter.subject]: error.message } : others;
    this.keep(this.letters.value.filter((each) => each !== letter));
  }
}
