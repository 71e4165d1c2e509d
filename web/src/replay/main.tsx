import { render } from "preact";
import "../common/base.css";
import "../admin/parts/parts.css";
import "./panels/panels.css";
import "./panels/timeline.css";
import "./replay.css";
import { ReplayPage } from "./ReplayPage";

render(<ReplayPage />, document.body);
