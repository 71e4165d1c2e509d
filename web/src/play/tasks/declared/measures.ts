import { wordAt } from "../../../words/lookup";
import { capitalised } from "../../wording";

/** The task labels its measures. One that it has not labelled goes by its name. */
export function labelOf(measure: string): string {
  return wordAt(`score.${measure}`) ?? capitalised(measure.replaceAll("_", " "));
}
