import { computed, type Signal, signal } from "@preact/signals";
import type { Event, Rejection, Sentence } from "../../generated";
import { t } from "../../generated/words/chat";
import type { Knowledge } from "../knowledge/Knowledge";
import { isPassing, reasonOf } from "../knowledge/notices";
import { remembered } from "../knowledge/remembered";
import type { Radio } from "./Radio";
import { type Read, Reading } from "./Reading";

const MAX_OPTIONS = 5;
const AWAITED_LINES = 5;

/** A way to go on with the words, a whole sentence to put in their place, or what they may mean. */
export interface Option {
  text: string;
  sort: "opening" | "sentence" | "meaning";
}

interface Failure {
  words: string;
  error: Pick<Rejection, "code" | "message">;
}

/** The words in the message box, on their way to the radio. They are never lost, nor said twice. */
export class Draft {
  readonly words: Signal<string>;
  /** Lines that came back while the box held something else. */
  readonly unsent: Signal<readonly string[]>;
  readonly reading: Reading;
  /** Why the words in the box were not sent. */
  readonly refusal = computed(() => {
    const [failure, read] = [this.failure.value, this.reading.current.value];
    if (failure?.words !== this.words.value) return null;
    // A selection or a few steps may have made sense of them since.
    if (failure === this.unread && read?.understood) return null;
    if (failure.error.code !== "not_understood") return reasonOf(failure.error);
    if (read?.problem) return read.problem;
    if (this.options.value.length) return t("not_sent");
    return t(this.known.scenario.nudges ? "nothing_near" : "not_understood");
  });
  readonly options = computed((): Option[] => {
    const read = this.reading.latest.value;
    if (!read || read.problem) return [];
    const wasTried = this.failure.value?.words === this.words.value;
    const begun = read.words.trim().toLowerCase();
    const isUnfinished =
      !wasTried && read.completions.some(({ text }) => text.toLowerCase().includes(begun));
    const options: Option[] =
      isUnfinished || read.suggestions.length === 0
        ? read.completions.map(({ text, complete }) => ({
            text,
            sort: complete ? "sentence" : "opening",
          }))
        : read.suggestions.map(({ text }) => ({ text, sort: "meaning" }));
    return options.filter(({ text }) => text !== read.understood?.text).slice(0, MAX_OPTIONS);
  });

  private readonly failure = signal<Failure | null>(null);
  /** The server's last refusal of words that had no reading. It has those in its data. */
  private unread: Failure | null = null;
  /** Lines that were sent, and of which the world has not told yet. */
  private awaited: { words: string }[] = [];
  private sending = Promise.resolve(true);

  constructor(
    private readonly known: Knowledge,
    private readonly radio: Radio,
  ) {
    this.words = remembered(known.token, "draft", "");
    this.unsent = remembered<readonly string[]>(known.token, "unsent", []);
    this.reading = new Reading(known, this.words);
  }

  write(words: string): void {
    this.words.value = words;
    this.failure.value = null;
  }

  /** Swaps a line that was not sent with whatever is in the box. */
  takeUp(words: string): void {
    const others = this.unsent.value.filter((each) => each !== words);
    this.unsent.value = this.words.value.trim() ? [...others, this.words.value] : others;
    this.write(words);
  }

  /** Sends the words with their reading. Resolves to whether the server took them. */
  send(): Promise<boolean> {
    return this.dispatch(this.words.value, this.reading.now());
  }

  /** Sends a whole line, and leaves what is in the box. */
  sendAside(words: string): Promise<boolean> {
    this.sending = this.sending.then(() => this.transmit(words));
    return this.sending;
  }

  /** The player's own words go with a meaning that they chose. */
  choose({ text, sort }: Option): Promise<boolean> {
    // Where hearers get the words, half a word would be of no use to them.
    const words = sort === "sentence" && this.known.isChatFree ? text : this.words.value;
    return this.dispatch(words, { text });
  }

  onEvent(event: Event): void {
    if (event.type !== "said" && event.type !== "refused") return;
    const words = event.typed ?? "";
    const index = this.awaited.findIndex((each) => each.words === words);
    if (index < 0) return;
    this.awaited.splice(index, 1);
    if (event.type === "refused") {
      this.giveBack({ words, error: event });
      return;
    }
    // The link may have dropped between the server's taking the line and its saying so.
    this.unsent.value = this.unsent.value.filter((each) => each !== words);
    if (this.failure.value?.words === words && this.words.value === words) this.write("");
  }

  private dispatch(
    words: string,
    meaning: ReturnType<Reading["now"]> | Pick<Sentence, "text">,
  ): Promise<boolean> {
    // Cleared at once, so that a second Enter on a slow link does not say it twice.
    this.write("");
    this.sending = this.sending.then(async () => {
      const found = await meaning;
      if ("text" in found) return this.transmit(words, found.text);
      if (found.ok && !found.understood && this.unread?.words === words) {
        return this.giveBack(this.unread, found);
      }
      if (found.ok) return this.transmit(words, found.understood?.text, found);
      // Free chat needs no reading. Otherwise, what is sent must be the reading.
      const goesAnyway = this.known.isChatFree && found.error.code !== "unavailable";
      return goesAnyway ? this.transmit(words) : this.giveBack({ words, error: found.error });
    });
    return this.sending;
  }

  private async transmit(words: string, meaning?: string, read?: Read): Promise<boolean> {
    const line = { words };
    this.awaited = [...this.awaited, line].slice(-AWAITED_LINES);
    const object = read ? read.selected : this.reading.selected;
    const answer = await this.radio.transmit(
      meaning ? { text: meaning, typed: words } : { text: words, object },
    );
    const wasSaid = !this.awaited.includes(line);
    const failure = answer.ok || wasSaid ? null : { words, error: answer.error };
    this.unread = failure && !meaning && !isPassing(failure.error) ? failure : null;
    return failure ? this.giveBack(failure, read) : true;
  }

  private giveBack(failure: Failure, read?: Read): false {
    if (this.words.value.trim() && this.words.value !== failure.words) {
      const others = this.unsent.value.filter((each) => each !== failure.words);
      this.unsent.value = [...others, failure.words];
    } else {
      this.words.value = failure.words;
      this.failure.value = failure;
      if (read) this.reading.latest.value = read;
    }
    return false;
  }
}
