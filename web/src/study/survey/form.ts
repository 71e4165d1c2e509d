import DOMPurify from "dompurify";
import { Model, Serializer, SvgRegistry } from "survey-core";
import { renderSurvey, unmountComponentAtNode } from "survey-js-ui";
import "survey-core/survey-core.fontless.css";
import { type FormOptions, runForm } from "./model";
import "./survey.css";

// Following a link in place would leave the study.
DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName === "A") node.setAttribute("target", "_blank");
});

// The stock icon has a style attribute, which the content security policy refuses.
SvgRegistry.registerIcon(
  "timercircle",
  `<svg viewBox="0 0 160 160">
    <circle class="timer-track" cx="80" cy="80" r="70"/><circle cx="80" cy="80" r="70"/>
  </svg>`,
);

// Beside a long scale, the words for its high end would wrap to lie under its low end.
Serializer.getProperty("rating", "rateDescriptionLocation").defaultValue = "bottom";

class InertSurvey extends Model {
  /** Cleans last of all, since answers can be piped into the HTML. */
  override processHtml(html: string, reason?: string): string {
    return DOMPurify.sanitize(super.processHtml(html, reason), {
      USE_PROFILES: { html: true },
      FORBID_TAGS: ["style", "form"],
      FORBID_ATTR: ["style"],
    });
  }
}

/** The words of the form's own buttons and errors, in languages other than English. */
export async function fetchTranslations(): Promise<void> {
  await import("survey-core/survey.i18n");
}

/** The content security policy ignores a style attribute, so the server sends it by another name. */
function applyStyles(element: HTMLElement): void {
  for (const styled of element.querySelectorAll<HTMLElement>("[data-style]:not([style])")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
}

/** Shows a SurveyJS questionnaire in `element`. Returns the function that removes it. */
export function showForm(element: HTMLElement, options: FormOptions): () => void {
  const survey = runForm(options, InertSurvey);
  const changes = new MutationObserver(() => applyStyles(element));
  changes.observe(element, { childList: true, subtree: true });
  renderSurvey(survey, element);
  return () => {
    changes.disconnect();
    survey.onValueChanged.clear();
    survey.onCurrentPageChanged.clear();
    survey.stopTimer();
    unmountComponentAtNode(element);
    survey.dispose();
  };
}
