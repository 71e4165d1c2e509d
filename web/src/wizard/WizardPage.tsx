import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../common/format";
import type { PostView, StaffView } from "../generated";
import { Prose } from "../study/parts/Prose";
import { Sheet } from "../study/parts/Sheet";
import { canChime, chime, summon } from "../study/summons";
import type { DeskLink } from "./DeskLink";
import { BreakButton, describePlace } from "./parts";
import { Seat } from "./Seat";

interface Props {
  link: DeskLink;
  view: StaffView;
}

export function WizardPage({ link }: { link: DeskLink }) {
  const [view, refusal] = [link.view.value, link.refusal.value];
  const post = view?.posts[0];
  if (view && post?.token && !refusal) {
    return <Seat key={post.token} link={link} view={view} post={post} token={post.token} />;
  }
  let content: ComponentChildren = <Sheet title="Connecting" centred />;
  if (refusal || !link.secret) content = <Refused link={link} />;
  else if (link.name.value === null) content = <SignIn link={link} />;
  else if (view && post) content = <Summons key={post.id} link={link} view={view} post={post} />;
  else if (view) content = <Waiting link={link} view={view} />;
  return (
    <main class="study wizard">
      {view && !refusal && (
        <p class="muted">
          {view.title} · You are the wizard {view.name}
        </p>
      )}
      {view && !refusal && !link.connected.value && (
        <p class="error" role="alert">
          The server cannot be reached. Trying again.
        </p>
      )}
      {content}
    </main>
  );
}

function SignIn({ link }: { link: DeskLink }) {
  const [name, setName] = useState(link.usualName);
  const start = (event: Event) => {
    event.preventDefault();
    if (name.trim()) link.start(name.trim());
  };
  return (
    <Sheet title="Play the AI">
      <p>
        You will play the AI teammate in the study <b>{link.study}</b>, for one group after another.
        Participants are not told that you are a person.
      </p>
      <form class="stack" onSubmit={start}>
        <label>
          Your name or initials. The data keep it, and no participant sees it.
          <input
            required
            maxLength={60}
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary large">
          Start
        </button>
      </form>
    </Sheet>
  );
}

function Refused({ link }: { link: DeskLink }) {
  const refusal = link.refusal.value;
  if (refusal?.code === "replaced") {
    return (
      <Sheet title="You are on duty in another tab" centred>
        <p>{refusal.message} If that was someone else, give another name.</p>
        <button type="button" class="primary" onClick={() => link.startAgain()}>
          Go on here
        </button>
      </Sheet>
    );
  }
  return (
    <Sheet title="This link does not work" centred>
      <p>{refusal?.message ?? "Its end is missing. Copy the whole link from the console."}</p>
      {refusal?.code === "bad_auth" && (
        <button type="button" onClick={() => link.startAgain()}>
          Start again
        </button>
      )}
    </Sheet>
  );
}

function Waiting({ link, view }: Props) {
  const [expected] = view.expected;
  const isOff = view.resting && !expected;
  const title = isOff
    ? "You are on a break"
    : expected
      ? "Your group is on its way"
      : "Waiting for a group";
  return (
    <Sheet key={title} title={title} centred>
      {!isOff && <div class="pulse" />}
      {view.missed && <p class="warning">A group called you, and you did not answer in time.</p>}
      {view.news && <p>{view.news}</p>}
      {expected && <p>Your next round: {describePlace(expected)}.</p>}
      <p>{counted(view.in_lobby, "participant")} ready in the lobby.</p>
      {!isOff && (
        <p class="muted">
          {canChime.value
            ? "You will hear a chime when a group needs you."
            : "Click anywhere on this page, so that it can chime when a group needs you."}
        </p>
      )}
      <div class="row">
        <button type="button" onClick={chime}>
          Test the sound
        </button>
        <BreakButton link={link} view={view} />
      </div>
    </Sheet>
  );
}

function Summons({ link, post }: Props & { post: PostView }) {
  useEffect(() => (post.taken ? undefined : summon("A group needs you")), [post.taken]);
  return (
    <Sheet title={post.relief ? "A round has lost its wizard" : "A group needs you"}>
      <p>
        <b>{describePlace(post.place)}.</b> You are robot {post.robot}.{" "}
        {post.relief && "Play resumes as you take the seat. The chat so far will be there."}
      </p>
      {post.wizard.instructions && <Prose text={post.wizard.instructions} />}
      <div class="row">
        <button
          type="button"
          class="primary large"
          disabled={post.taken}
          onClick={() => link.ask("take", { post: post.id })}
        >
          {post.taken ? "Opening the round…" : "Take the seat"}
        </button>
        <button type="button" onClick={() => link.ask("leave", { post: post.id })}>
          Pass, and take a break
        </button>
      </div>
    </Sheet>
  );
}
