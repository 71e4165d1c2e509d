import { signal } from "@preact/signals";
import { isOver } from "../../admin/parts/StatusTag";
import { call, messageOf, RequestError, request, sessionPath } from "../../admin/server/api";
import type { SessionInfo } from "../../generated";
import { Reader } from "./Reader";
import type { Recording } from "./Recording";

const MAX_MEGABYTES = 200;
const RETRY_MS = 1000;

/** Opens a live recording from a byte on, for someone who has no admin token. */
export type Feed = (offset: number, signal: AbortSignal) => Promise<Response>;

/** A recording on its way in: from a file, or from the server's feed of a session, live or over. */
export class Source {
  /** A live session's is here as soon as it can be drawn; any other, once it is all read. */
  readonly recording = signal<Recording | null>(null);
  /** Rises as the recording grows. */
  readonly bytes = signal(0);
  readonly isLive = signal(false);
  readonly problem = signal<string | null>(null);
  /** What the server knows beyond the recording, such as that the team broke up. */
  readonly session = signal<SessionInfo | null>(null);
  private readonly reader: Reader;
  private readonly closing = new AbortController();

  constructor(readonly origin: File | string | Feed) {
    const name = origin instanceof File ? origin.name : "the session's recording";
    this.reader = new Reader(name);
    const reading = origin instanceof File ? this.open(origin) : this.follow(origin);
    reading
      .then(() => this.reader.end())
      .catch((error) => {
        this.problem.value = messageOf(error);
      })
      .finally(() => {
        this.close();
        this.isLive.value = false;
        this.recording.value = this.reader.recording;
      });
  }

  close(): void {
    this.closing.abort();
  }

  private async open(file: File): Promise<void> {
    if (file.size > MAX_MEGABYTES * 1e6) {
      const size = Math.ceil(file.size / 1e6);
      throw new Error(
        `${file.name} is ${size} MB, and the viewer opens up to ${MAX_MEGABYTES} MB.`,
      );
    }
    await this.drain(file.stream(), `${file.name} cannot be read. Is it a file, and still there?`);
  }

  private async follow(from: string | Feed): Promise<void> {
    const { signal: closed } = this.closing;
    while (!closed.aborted) {
      // A browser has six connections to a server, so a hidden tab gives up its own.
      const hiding = new AbortController();
      const signal = AbortSignal.any([closed, hiding.signal]);
      document.addEventListener("visibilitychange", () => hiding.abort(), { signal });
      try {
        const status = (await this.describe(from))?.status ?? "running";
        if (!isOver(status)) this.isLive.value = true;
        const offset = this.bytes.peek();
        const feed = await (typeof from === "string"
          ? request(`${sessionPath(from)}/feed?offset=${offset}`, { signal })
          : from(offset, signal));
        this.problem.value = null;
        if (feed.body) await this.drain(feed.body, "The connection to the server was lost.");
        if (isOver(status)) return;
        if (this.reader.recording?.result) {
          await this.describe(from);
          return;
        }
      } catch (error) {
        if (!(error instanceof RequestError && error.isPassing)) throw error;
        if (!signal.aborted) this.problem.value = `${error.message} Trying again.`;
      } finally {
        hiding.abort();
      }
      do await new Promise((wake) => setTimeout(wake, RETRY_MS));
      while (document.hidden && !closed.aborted);
    }
  }

  private async describe(from: string | Feed): Promise<SessionInfo | null> {
    if (typeof from !== "string") return null;
    this.session.value = await call<SessionInfo>("GET", sessionPath(from));
    return this.session.value;
  }

  private async drain(stream: ReadableStream<Uint8Array>, failure: string): Promise<void> {
    const chunks = stream.getReader();
    while (!this.closing.signal.aborted) {
      const { value } = await chunks.read().catch(() => {
        throw new RequestError(failure, null);
      });
      if (!value) return;
      this.reader.push(value);
      this.bytes.value += value.length;
      if (this.isLive.peek()) this.recording.value = this.reader.recording;
      if (this.bytes.peek() > MAX_MEGABYTES * 1e6) {
        throw new Error(`The viewer reads only the first ${MAX_MEGABYTES} MB of a recording.`);
      }
    }
  }
}
