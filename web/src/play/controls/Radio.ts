import { type Signal, signal } from "@preact/signals";
import type { KnownObject } from "../../common/knowledge";
import type { Accepted, Rejected } from "../../generated";
import type { Reply } from "../knowledge/chat";
import type { Knowledge } from "../knowledge/Knowledge";
import { problem, reasonOf } from "../knowledge/notices";
import type { Phrase } from "../link/phrase";
import type { SeatLink } from "../link/SeatLink";

/** What the player's buttons say. They build typed messages, and the server words them. */
export class Radio {
  /** Whom clicked questions and orders address; null for everyone. */
  readonly addressee = signal<string | null>(null);
  private readonly wordings = new Map<string, Signal<string | null>>();
  private freeAt = 0;

  constructor(private readonly known: Knowledge) {}

  /** Whether a code goes on the air, so that the limit on length is not one on the English. */
  get isCoded(): boolean {
    return this.known.scenario.codec !== "english";
  }

  get isOff(): boolean {
    return this.known.scenario.codec === "silent";
  }

  /** Without nudges, no button speaks: every line is one that the player typed. */
  get hasButtons(): boolean {
    return this.known.scenario.nudges;
  }

  /** Not with the radios off or failed, nor with one that can only listen. */
  get canSpeak(): boolean {
    return !this.isOff && this.known.situation.value.hasRadio && this.known.radioRange !== 0;
  }

  get canTalk(): boolean {
    return this.canSpeak && this.known.teammates.length > 0;
  }

  /** Whether anyone would hear the player now. */
  get isHeard(): boolean {
    return this.canSpeak && this.known.now.me.hearers.length > 0;
  }

  /** Waits its turn, so that quick clicks stay within the radio's rate. */
  async transmit(said: Parameters<SeatLink["say"]>[0]): Promise<Accepted | Rejected> {
    const wait = Math.max(0, this.freeAt - performance.now());
    this.freeAt = performance.now() + wait + 1100 / this.known.scenario.utterances_per_second;
    if (wait) await new Promise((next) => setTimeout(next, wait));
    return this.known.link.say(said);
  }

  async listen(robot: string | null): Promise<void> {
    const answer = await this.known.link.act({ type: "listen", robot });
    if (!answer.ok) this.known.tell(problem(reasonOf(answer.error)));
  }

  /** Resolves to whether the server took it. */
  async sayText(text: string, typed?: string): Promise<boolean> {
    const answer = await this.transmit({ text, typed });
    if (!answer.ok) this.known.tell(problem(reasonOf(answer.error)));
    return answer.ok;
  }

  async say(...phrases: Phrase[]): Promise<void> {
    const sentence = await this.known.link.render(phrases);
    if (sentence.ok) await this.sayText(sentence.text);
    else this.known.tell(problem(reasonOf(sentence.error)));
  }

  reply({ text, typed, messages }: Reply): void {
    if (text) this.sayText(text, typed ?? undefined);
    else this.say(...messages);
  }

  /** The server's words for these, for a button's label. Null until it has answered. */
  wording(phrases: Phrase[]): string | null {
    const { link } = this.known;
    const key = JSON.stringify(phrases);
    const text = this.wordings.get(key) ?? signal(null);
    if (!this.wordings.has(key) && link.connected.value) {
      this.wordings.set(key, text);
      link.render(phrases).then((sentence) => {
        if (sentence.ok) text.value = sentence.text;
        else if (sentence.error.code === "unavailable") this.wordings.delete(key);
      });
    }
    return text.value;
  }

  /** In as many utterances as it takes, where a phrase may be so many characters long. */
  async sayAll(phrases: readonly Phrase[], characters: number): Promise<void> {
    const batch = Math.max(1, Math.floor(this.known.scenario.utterance_characters / characters));
    for (let start = 0; start < phrases.length; start += batch) {
      await this.say(...phrases.slice(start, start + batch));
    }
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
}
