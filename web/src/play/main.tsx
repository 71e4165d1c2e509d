import { render } from "preact";
import "./styles/index.css";
import { fetchCatalogue } from "./catalogue";
import { Game } from "./Game";
import { App } from "./screens/App";
import { MessagePage } from "./screens/MessagePage";

// Pasting another seat's link changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

const token = new URLSearchParams(location.hash.slice(1)).get("token");
if (token) {
  fetchCatalogue(() =>
    render(
      <MessagePage title="Connecting…">The server is not answering yet.</MessagePage>,
      document.body,
    ),
  ).then(({ templates }) => render(<App game={new Game(token, templates)} />, document.body));
} else {
  render(
    <MessagePage title="This link does not work">
      Its last part is missing. Copy the whole invitation link, or ask for a new one.
    </MessagePage>,
    document.body,
  );
}
