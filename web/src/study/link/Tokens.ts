import type { Store } from "../../common/site";
import type { StudyView } from "../../generated";

const MOST_REMEMBERED = 50;

/** The secrets by which a study knows this browser. It may have opened several people's links. */
export class Tokens {
  private readonly ownKeys: [string, string];
  private readonly listKey: string;

  constructor(
    study: string,
    private readonly browser: Store,
    private readonly tab: Store,
  ) {
    const name = study.trim().toLowerCase();
    // Version 0.1.0 kept one token, whoever's it was, under the name as the link spelled it.
    this.ownKeys = [`teamcollab.resume.${name}`, `teamcollab.resume.${study}`];
    this.listKey = `teamcollab.tokens.${name}`;
  }

  /** For a link with no id: this tab's participant, or else the browser's latest. */
  get own(): string | null {
    const here = this.tab.getItem(this.ownKeys[0]);
    return here && this.all.includes(here) ? here : this.latest;
  }

  /** Newest first. The server picks the one that fits the link's id. */
  get all(): string[] {
    const listed: string[] = JSON.parse(this.browser.getItem(this.listKey) ?? "[]");
    return newest([...listed, this.latest]);
  }

  keep({ resume, shared_computer }: Pick<StudyView, "resume" | "shared_computer">): void {
    if (!resume) return;
    this.list([resume, ...this.all]);
    if (!shared_computer) return;
    for (const store of [this.browser, this.tab]) store.setItem(this.ownKeys[0], resume);
  }

  forget(token: string | null | undefined): void {
    this.list(this.all.filter((each) => each !== token));
    for (const key of this.ownKeys) this.browser.removeItem(key);
  }

  private get latest(): string | null {
    return this.ownKeys.map((key) => this.browser.getItem(key)).find(Boolean) ?? null;
  }

  private list(tokens: string[]): void {
    this.browser.setItem(this.listKey, JSON.stringify(newest(tokens)));
  }
}

function newest(tokens: (string | null)[]): string[] {
  return [...new Set(tokens.filter((each) => each !== null))].slice(0, MOST_REMEMBERED);
}
