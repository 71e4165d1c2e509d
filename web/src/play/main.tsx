import { effect } from "@preact/signals";
import { render } from "preact";
import "./styles/index.css";
import { t } from "../generated/words/connection";
import { t as play } from "../generated/words/play";
import { fetchCatalogue } from "./catalogue";
import { Game } from "./Game";
import { App } from "./screens/App";
import { MessagePage } from "./screens/MessagePage";

// Pasting another seat's link changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

effect(() => {
  document.title = play("page_title");
});

const token = new URLSearchParams(location.hash.slice(1)).get("token");
if (token) {
  fetchCatalogue(() =>
    render(<MessagePage title={t("connecting")}>{t("not_answering")}</MessagePage>, document.body),
  ).then(({ templates }) => render(<App game={new Game(token, templates)} />, document.body));
} else {
  render(<MessagePage title={t("bad_link")}>{t("no_token")}</MessagePage>, document.body);
}
