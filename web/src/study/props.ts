import type { StudyView } from "../generated";
import type { StudyLink } from "./link/StudyLink";

export interface StepProps<Step = StudyView["step"]> {
  link: StudyLink;
  view: StudyView;
  step: Step;
}
