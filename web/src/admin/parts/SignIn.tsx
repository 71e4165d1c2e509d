import { useState } from "preact/hooks";
import { signIn, wasRefused } from "../server/token";
import { Alert } from "./Alert";

export function SignIn() {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const inLink = new URLSearchParams(text.split("#")[1]).get("token");
    signIn((inLink ?? text).trim());
  };
  return (
    <form class="card stack narrow" onSubmit={submit}>
      <h1>Sign in</h1>
      <p>
        Open the link that <code>teamcollab serve</code> printed when it started, or paste it here.
      </p>
      <Alert>{wasRefused.value && "That is not this server's admin token."}</Alert>
      <label class="field">
        Link or admin token
        <input
          type="password"
          required
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary">
        Sign in
      </button>
      <p class="hint">
        The token is the value of <code>TEAMCOLLAB_ADMIN_TOKEN</code> if you set that, and otherwise
        in the file <code>admin-token</code> in the server's data folder. With Docker,{" "}
        <code>docker compose logs</code> shows the link.
      </p>
      <p class="hint">Here to take part in a study? Open the invitation link that you were sent.</p>
    </form>
  );
}
