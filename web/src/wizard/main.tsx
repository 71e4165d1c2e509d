import { render } from "preact";
import "../play/styles/index.css";
import "../study/styles/study.css";
import "./wizard.css";
import { studyInAddress } from "../common/site";
import { allowSoundOnInput } from "../study/summons";
import { DeskLink } from "./DeskLink";
import { WizardPage } from "./WizardPage";

addEventListener("hashchange", () => location.reload());
allowSoundOnInput();

const study = studyInAddress("/wizard");
const secret = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
render(<WizardPage link={new DeskLink(study, secret)} />, document.body);
