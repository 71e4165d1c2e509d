import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { Alert } from "../admin/parts/Alert";
import { DownloadButton } from "../admin/parts/DownloadButton";
import { SignIn } from "../admin/parts/SignIn";
import { TopBar } from "../admin/parts/TopBar";
import { useAddress } from "../admin/parts/useAddress";
import { token } from "../admin/server/token";
import { onSite } from "../common/site";
import { exactTimeOf } from "./model/ticks";
import { goToLinked, linkedTick } from "./moment";
import { useReplay } from "./useReplay";
import { Viewer } from "./Viewer";

export function ReplayPage() {
  const address = useAddress();
  const [file, setFile] = useState<{ file: File; count: number } | null>(null);
  const session = address.get("session");
  const open = (chosen: File | undefined) => {
    if (!chosen) return;
    setFile((before) => ({ file: chosen, count: (before?.count ?? 0) + 1 }));
    // A link's moment is for the first file opened after it.
    if (session || file) location.hash = "";
  };
  const isOver = useDrop(open);
  return (
    <div class={isOver ? "replay-page dropping" : "replay-page"}>
      <TopBar>
        <nav class="row grow" aria-label="Pages">
          <a href={onSite("/#")}>Sessions</a>
          {session && (
            <a href={onSite(`/#session=${encodeURIComponent(session)}`)}>This session's controls</a>
          )}
        </nav>
        <div class="row">
          {session && token.value && <DownloadButton session={session} small />}
          {(session || file) && <Picker onPick={open} />}
        </div>
      </TopBar>
      {session && !token.value ? (
        <main class="page">
          <SignIn />
        </main>
      ) : session ? (
        <Opened key={session} origin={session} address={address} />
      ) : file ? (
        <Opened key={file.count} origin={file.file} address={address} />
      ) : (
        <Welcome tick={linkedTick(address)} onPick={open} />
      )}
    </div>
  );
}

/** Takes a file dropped anywhere on the page. Says whether one is being held over it. */
function useDrop(onDrop: (file: File | undefined) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer.files[0]);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, listen, { signal: stop.signal });
    }
    return () => stop.abort();
  }, [onDrop]);
  return isOver;
}

function Picker({ onPick, large }: { onPick: (file: File | undefined) => void; large?: boolean }) {
  return (
    <label class={large ? "button picker primary" : "button picker small"}>
      Open a file
      <input
        type="file"
        class="visually-hidden"
        onChange={({ currentTarget: input }) => {
          onPick(input.files?.[0]);
          input.value = "";
        }}
      />
    </label>
  );
}

function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="page">
      <div class="card stack narrow">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

function Welcome({ tick, onPick }: { tick: number | null; onPick: (file?: File) => void }) {
  return (
    <Notice title="Replay a recording">
      <p>
        Open a <code>.jsonl</code> file from the console or from{" "}
        <code>teamcollab run --record DIR</code>. It is read in this browser, and sent nowhere.
      </p>
      {tick !== null && (
        <p class="note">This link points to {exactTimeOf(tick)} in a file. Open it to go there.</p>
      )}
      <div class="drop-zone stack">
        <Picker onPick={onPick} large />
        <span class="muted">or drop it anywhere on this page</span>
      </div>
    </Notice>
  );
}

function Opened({ origin, address }: { origin: File | string; address: URLSearchParams }) {
  const { source, replay } = useReplay(origin);
  const [crash] = useErrorBoundary();
  useLayoutEffect(() => {
    if (replay) goToLinked(replay, address);
  }, [replay, address]);
  if (replay && !crash) return <Viewer replay={replay} />;
  const problem = crash
    ? `Part of it is damaged; teamcollab replay --verify names the line. (${crash})`
    : source.problem.value;
  return problem ? (
    <Notice title="This recording cannot be shown">
      <Alert>{problem}</Alert>
    </Notice>
  ) : (
    <Notice title="Reading the recording…">
      <p class="muted">{(source.bytes.value / 1e6).toFixed(1)} MB so far</p>
    </Notice>
  );
}
