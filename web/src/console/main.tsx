import { render } from "preact";
import "../common/base.css";
import "../admin/parts/parts.css";
import "../replay/panels/panels.css";
import "./console.css";
import { Console } from "./Console";

render(<Console />, document.body);
