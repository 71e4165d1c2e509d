import { useEffect, useRef, useState } from "preact/hooks";
import { Alert } from "../admin/parts/Alert";
import { SignIn } from "../admin/parts/SignIn";
import { TopBar } from "../admin/parts/TopBar";
import { useAddress } from "../admin/parts/useAddress";
import { fetchOffer, type Offer } from "../admin/server/offer";
import { comebacks } from "../admin/server/outage";
import { signOut, token } from "../admin/server/token";
import { useTask } from "../admin/server/useTask";
import { onSite } from "../common/site";
import { type Draft, firstDraft } from "./form/draft";
import { NewSessionPage } from "./form/NewSessionPage";
import { HostList } from "./home/HostList";
import { Invite } from "./home/Invite";
import { PlayNow } from "./home/PlayNow";
import { SessionList } from "./home/SessionList";
import { SessionPage } from "./session/SessionPage";
import { StudyList } from "./study/StudyList";
import { StudyPage } from "./study/StudyPage";

export function Console() {
  const address = useAddress();
  const main = useRef<HTMLElement>(null);
  // A keyboard user starts each page at its top, as after a real page load.
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);
  return (
    <>
      <TopBar>
        <nav class="row grow" aria-label="Pages">
          {token.value && <a href={onSite("/#")}>Sessions</a>}
          {token.value && <a href="#new">New session</a>}
          <a href={onSite("/replay")}>Open a recording</a>
        </nav>
        {token.value && (
          <button type="button" class="small" onClick={() => signOut({ refused: false })}>
            Sign out
          </button>
        )}
      </TopBar>
      <main ref={main} class="page" tabIndex={-1}>
        {token.value ? <Pages key={token.value} address={address} /> : <SignIn />}
      </main>
    </>
  );
}

function Pages({ address }: { address: URLSearchParams }) {
  const [offer, setOffer] = useState<Offer | null>(null);
  const [draft, setDraft] = useState<Draft | null>(null);
  const task = useTask();
  const load = () => task.run(async () => setOffer(await fetchOffer()));
  useEffect(() => {
    load();
    // Coming back from an editor shows the scenario files as they now are. A server that comes
    // back may have been given other controllers.
    addEventListener("focus", load);
    return () => removeEventListener("focus", load);
  }, [comebacks.value]);

  if (!offer) {
    return (
      <div class="card stack narrow">
        <h1>{task.problem ? "The console cannot start" : "Loading…"}</h1>
        <Alert>{task.problem}</Alert>
        {task.problem && (
          <button type="button" onClick={load}>
            Try again
          </button>
        )}
      </div>
    );
  }
  const id = address.get("session");
  if (id) return <SessionPage key={id} offer={offer} id={id} />;
  const study = address.get("study");
  if (study) return <StudyPage key={study} name={study} />;
  const drafting = { offer, draft: draft ?? firstDraft(offer), onChange: setDraft };
  if (address.has("new")) return <NewSessionPage {...drafting} />;
  return (
    <div class="stack">
      <div>
        <h1>A laboratory for human-AI teamwork</h1>
        <p class="muted">
          People and programs drive robots that must search, talk and work together: to remove
          hazards, rescue victims, deliver blocks, or do a task of your own.
        </p>
      </div>
      <StudyList />
      <div class="columns">
        <PlayNow offer={offer} />
        <Invite {...drafting} />
      </div>
      <HostList />
      <SessionList />
    </div>
  );
}
