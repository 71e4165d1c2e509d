import { Model, type Question } from "survey-core";
import { MAX_ANSWER_BYTES, SURVEY_PLACE } from "../../generated";
import { t } from "../../generated/words/study";

export type Answers = Record<string, unknown>;

export interface FormOptions {
  questions: object;
  answers: Answers;
  /** What the form may show and test, beside its answers. */
  variables?: Answers;
  /** A null value takes the answer back. */
  onAnswer(question: string, value: unknown): void;
  onDone(): void;
}

/** What a reload or another browser needs, besides the answers, to go on where this one was. */
interface Place {
  at?: string;
  seed?: number;
  seconds?: number;
  pageSeconds?: number;
  variables?: Answers;
}

/** A questionnaire is data: it may not leave the page, fetch anything, or skip itself by a cookie. */
const IGNORED_KEYS = ["navigateToUrl", "navigateToUrlOnCondition", "choicesByUrl", "cookieName"];
const SECONDS_BETWEEN_SAVES = 3;

/** A form that goes on from `options.answers`, reports each change, and can always be finished. */
export function runForm(options: FormOptions, Survey = Model): Model {
  const json = JSON.parse(JSON.stringify(options.questions), (key, value) =>
    IGNORED_KEYS.includes(key) ? undefined : value,
  );
  const survey = new Survey({
    ...(json.locale
      ? {}
      : {
          completeText: t("continue"),
          pageNextText: t("survey.next"),
          pagePrevText: t("survey.previous"),
        }),
    widthMode: "responsive",
    textUpdateMode: "onTyping",
    ...json,
    showCompletePage: false,
    fitToContainer: false,
  });
  for (const [name, value] of Object.entries(options.variables ?? {}))
    survey.setVariable(name, value);
  resume(survey, options.answers);
  report(survey, options);
  keepWayForward(survey);
  return survey;
}

function resume(survey: Model, { [SURVEY_PLACE]: stored, ...answers }: Answers): void {
  const place = stored as Place | undefined;
  if (!place && Object.keys(answers).length === 0) return;
  if (place?.seed) survey.randomSeed = place.seed;
  for (const [name, value] of Object.entries(place?.variables ?? {})) {
    survey.setVariable(name, value);
  }
  // The defaults were stored along with the place, so one that is missing was taken back.
  survey.data = place ? answers : { ...survey.data, ...answers };
  if (survey.state === "starting" && (!place || place.at)) survey.start();
  if (place?.at) survey.currentElementName = place.at;
  else if (!place) survey.currentPage = firstUnfinishedPage(survey, answers);
  survey.timeSpent = place?.seconds ?? 0;
  const page = survey.currentPage;
  // A page moves on at the tick that reaches its limit, so one tick must remain.
  const limit = page?.getMaxTimeToFinish() ?? 0;
  if (limit > 0) page.timeSpent = Math.min(place?.pageSeconds ?? 0, limit - 1);
}

function firstUnfinishedPage({ visiblePages }: Model, answers: Answers) {
  const isAnswered = (question: Question) => Object.hasOwn(answers, question.getValueName());
  const begun = visiblePages.findLast(({ questions }) => questions.some(isAnswered));
  return visiblePages.find((page) => !begun || page === begun || !page.validate(false, false));
}

function placeIn(survey: Model): Place {
  const calculated = survey.calculatedValues.map(({ name }) => name.toLowerCase());
  const names = survey.getVariableNames().filter((name) => !calculated.includes(name));
  const rounded = (seconds: number) =>
    Math.ceil(seconds / SECONDS_BETWEEN_SAVES) * SECONDS_BETWEEN_SAVES || undefined;
  return {
    at: survey.state === "starting" ? undefined : survey.currentElementName,
    seed: survey.uiState.randomSeed,
    seconds: rounded(survey.timeSpent),
    pageSeconds: survey.timeSpent ? rounded(survey.currentPage?.timeSpent ?? 0) : undefined,
    variables: Object.fromEntries(names.map((name) => [name, survey.getVariable(name)])),
  };
}

/** Text that was cut in the middle of a character cannot be stored. */
function asJson(value: unknown): string {
  const whole = (_: string, part: unknown) =>
    typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part;
  return JSON.stringify(value, whole) ?? "null";
}

function bytesTooMany(json: string): number {
  return new TextEncoder().encode(json).length - MAX_ANSWER_BYTES;
}

function report(survey: Model, options: FormOptions): void {
  const reported = new Map(Object.entries(options.answers).map(([k, v]) => [k, asJson(v)]));
  // Comparing the whole also catches defaults, comments and answers cleared by a condition.
  const reportChanges = () => {
    const data = new Map(Object.entries(survey.data));
    data.set(SURVEY_PLACE, placeIn(survey));
    for (const name of new Set([...reported.keys(), ...data.keys()])) {
      const json = asJson(data.get(name));
      if (json === (reported.get(name) ?? "null") || bytesTooMany(json) > 0) continue;
      reported.set(name, json);
      options.onAnswer(name, JSON.parse(json));
    }
  };
  survey.onValueChanged.add(reportChanges);
  survey.onCurrentPageChanged.add(reportChanges);
  survey.onStarted.add(reportChanges);
  survey.onTimerTick.add(reportChanges);
  survey.onComplete.add(() => {
    reportChanges();
    options.onDone();
  });
  survey.onValidateQuestion.add((_, check) => {
    const { value, comment } = check.question;
    const excess = Math.max(bytesTooMany(asJson(value)), bytesTooMany(asJson(comment)));
    if (excess > 0) check.error = t("survey.too_long", { count: excess });
  });
}

/** SurveyJS lets a form strand someone: with no buttons, nothing to choose, or nothing to show. */
function keepWayForward(survey: Model): void {
  const look = () => {
    const page = survey.activePage;
    const isTimed =
      survey.state === "running" && survey.showTimer && page?.getMaxTimeToFinish() > 0;
    if (survey.state === "empty") survey.doComplete();
    else if (page && !isTimed) page.showNavigationButtons = true;
  };
  survey.onValueChanged.add(look);
  survey.onCurrentPageChanged.add(look);
  survey.onStarted.add(look);
  survey.onValidateQuestion.add((_, { question, errors }) => {
    if (offersNothing(question)) errors.length = 0;
  });
  look();
}

function offersNothing(question: Question): boolean {
  const { visibleChoices, visibleRows, visibleColumns, visiblePanels } = question;
  const isDisabled = (item: { isEnabled?: boolean }) => item.isEnabled === false;
  // Where there are entries and a condition hides them all, it would hide a new one too.
  const canBegin =
    (question.canAddRow && !question.rowCount) || (question.canAddPanel && !question.panelCount);
  const offers = [visibleChoices, visibleRows, visibleColumns, visiblePanels];
  return (
    !canBegin && !question.allowCustomChoices && offers.some((items) => items?.every(isDisabled))
  );
}
