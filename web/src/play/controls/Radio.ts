import { signal } from "@preact/signals";
import { type KnownObject, readingBy } from "../../common/knowledge";
import type { Accepted, Rejected } from "../../generated";
import type { Knowledge } from "../knowledge/Knowledge";
import { problem } from "../knowledge/notices";
import type { Phrase } from "../link/phrase";

/** Room for the longest reading's sentence, to split a long report between utterances. */
const READING_CHARACTERS = 90;

/** What the player's buttons say. They build typed messages, and the server words them. */
export class Radio {
  /** Whom clicked questions and orders address; null for everyone. */
  readonly addressee = signal<string | null>(null);
  private freeAt = 0;

  constructor(private readonly known: Knowledge) {}

  /** Whether a code goes on the air, so that the limit on length is not one on the English. */
  get isCoded(): boolean {
    return this.known.scenario.codec !== "english";
  }

  get isOff(): boolean {
    return this.known.scenario.codec === "silent";
  }

  /** Waits its turn, so that quick clicks stay within the radio's rate. */
  async transmit(text: string): Promise<Accepted | Rejected> {
    const wait = Math.max(0, this.freeAt - performance.now());
    this.freeAt = performance.now() + wait + 1100 / this.known.scenario.utterances_per_second;
    if (wait) await new Promise((next) => setTimeout(next, wait));
    return this.known.link.act({ type: "say", text });
  }

  async listen(robot: string | null): Promise<void> {
    const answer = await this.known.link.act({ type: "listen", robot });
    if (!answer.ok) this.known.tell(problem(answer.error.message));
  }

  /** Resolves to whether the server took it. */
  async sayText(text: string): Promise<boolean> {
    const answer = await this.transmit(text);
    if (!answer.ok) this.known.tell(problem(answer.error.message));
    return answer.ok;
  }

  async say(...phrases: Phrase[]): Promise<void> {
    const sentence = await this.known.link.render(phrases);
    if (sentence.ok) await this.sayText(sentence.text);
    else this.known.tell(problem(sentence.error.message));
  }

  askForHelp(object: KnownObject | undefined): void {
    // A robot that adds its strength now may be only passing, so every helper is asked for.
    const helpers = (object?.weight ?? 0) - 1;
    this.say({
      kind: "need_help",
      object: object?.id ?? null,
      count: helpers > 0 ? helpers : null,
    });
  }

  /** Tells everyone in range what this robot's own sensor said. */
  async share(objects: readonly KnownObject[]): Promise<void> {
    const { name, scenario } = this.known;
    const phrases = objects.flatMap((object): Phrase[] => {
      const reading = readingBy(object, name);
      if (!reading) return [];
      const { verdict, confidence } = reading;
      return [{ kind: "reading", object: object.id, verdict, confidence, weight: object.weight }];
    });
    if (phrases.length === 0) this.known.tell(problem("You have no readings to share yet."));
    const batch = Math.max(1, Math.floor(scenario.utterance_characters / READING_CHARACTERS));
    while (phrases.length) await this.say(...phrases.splice(0, batch));
  }

  shareAll(): void {
    const objects = [...this.known.objects.value.values()];
    this.share(objects.filter(({ status }) => status !== "collected"));
  }
}
