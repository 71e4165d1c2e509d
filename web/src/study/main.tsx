import { render } from "preact";
import "../play/styles/index.css";
import "./styles/study.css";
import "./styles/probe.css";
import "./styles/round.css";
import { studyInAddress } from "../common/site";
import { watchAttention } from "./attention";
import { StudyLink } from "./link/StudyLink";
import { StudyPage } from "./StudyPage";
import { allowSoundOnInput } from "./summons";

const study = studyInAddress();
const link = new StudyLink(study, Object.fromEntries(new URLSearchParams(location.search)));
watchAttention((attention) => link.report(attention));
allowSoundOnInput();
render(<StudyPage link={link} />, document.body);
