// SurveyJS itself, with a participant who answers at random. Reads JSON, and prints JSON.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { isDeepStrictEqual } = require("node:util");

const web = createRequire(require.resolve("../../../web/package.json"));
const { ConditionRunner, ExpressionRunner, Model } = web("survey-core");

/** The study page's own way of running a form. */
function pageModel() {
  const entryPoints = [web.resolve("./src/study/survey/model.ts")];
  const options = { bundle: true, write: false, format: "cjs", external: ["survey-core"] };
  const [built] = web("esbuild").buildSync({ entryPoints, ...options }).outputFiles;
  const module = {};
  new Function("module", "require", built.text)(module, web);
  return module.exports;
}
const { runForm } = pageModel();

// Someone who adds an entry at every turn never gets through a form with one input a page.
const MOST_ENTRIES = 3;

let state = 1;
const random = () => {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
};
const pick = (items) => items[Math.floor(random() * items.length)];

function choose(question) {
  const items = question.visibleChoices.filter((item) => item !== question.selectAllItem);
  const item = pick(items);
  if (!item) return;
  const isSeveral = question.isDescendantOf("checkbox") || question.multiSelect;
  const more = items.filter((each) => each !== item && !question.isNoneItem(each) && random() < 0.5);
  const chosen = isSeveral && !question.isNoneItem(item) ? [item, ...more] : [item];
  question.renderedValue = isSeveral ? chosen.map((each) => each.value) : item.value;
  for (const each of chosen) {
    if (each === question.otherItem) question.otherValue = "something else";
    else if (each.showCommentArea) question.setCommentValue(each, "a comment");
    if (each.hasElements) each.panel.questions.forEach(answer);
  }
}

function answer(question) {
  if (!question.isVisible || question.isReadOnly) return;
  const type = question.getType();
  if (question.isDescendantOf("selectbase")) choose(question);
  else if (type === "rating") question.value = pick(question.visibleRateValues).value;
  else if (type === "boolean") question.booleanValue = random() < 0.5;
  else if (type === "slider") question.value = question.sliderType === "range" ? [20, 40] : 30;
  else if (type === "imagemap") question.value = question.multiSelect ? ["a"] : "a";
  else if (type === "comment" || question.inputType === "email") question.value = "a@b.test";
  else if (type === "text") question.value = 12;
  else if (type === "multipletext") for (const item of question.items) answer(item.editor);
  else if (type === "matrix") {
    const columns = question.visibleColumns;
    for (const row of columns.length ? question.visibleRows : []) row.cellClick(pick(columns));
  } else if (type === "paneldynamic") {
    if (question.canAddPanel && question.panelCount < MOST_ENTRIES) question.addPanel();
    for (const panel of question.visiblePanels) panel.questions.forEach(answer);
  } else if (question.isDescendantOf("matrixdropdownbase")) {
    if (question.canAddRow && question.rowCount < MOST_ENTRIES) question.addRow();
    for (const row of question.visibleRows) {
      for (const cell of row.cells) answer(cell.question);
      row.showDetailPanel();
      row.detailPanel?.questions.forEach(answer);
    }
  }
  if (question.showCommentArea) question.comment = "a remark";
}

/** What the participant sees as chosen, and as on offer, by the name that it is stored under. */
function seen(survey) {
  const found = {};
  for (const question of survey.getAllQuestions()) {
    const items = question.visibleRateValues ?? question.visibleChoices;
    if (!items || question.isEmpty()) continue;
    const offered = items.filter((item) => item !== question.selectAllItem);
    const chosen = [question.renderedValue ?? question.value].flat();
    found[question.getValueName()] = {
      offered: offered.map(({ value, text }) => [value, text]),
      chosen: chosen.map((each) => each?.value ?? each),
    };
  }
  return found;
}

/** What differs on a page that is opened afresh with the answers that were sent. */
function lostByReload(questions, survey, sent) {
  const again = runForm({ questions, answers: structuredClone(sent), onAnswer() {}, onDone() {} });
  const [before, after] = [survey, again].map((each) => {
    const order = each.getAllQuestions().map((one) => one.visibleChoices?.map((item) => item.value));
    return JSON.parse(JSON.stringify([each.data, each.currentElementName, order]));
  });
  return isDeepStrictEqual(before, after) ? [] : [{ before, after }];
}

function pressForward(survey) {
  if (!survey.isNavigationButtonsShowingOnTop && !survey.isNavigationButtonsShowingOnBottom) return;
  const isForward = ({ id, isVisible }) => isVisible && id !== "sv-nav-prev";
  survey.navigationBar.actions.find(isForward)?.action();
  // A browser does this once it has drawn the page. Until then, an error cannot turn the page again.
  survey.focusQuestionInfo();
}

function takePart(questions, isLazy) {
  const [sent, names, lost] = [{}, new Set(), []];
  const onAnswer = (name, value) => {
    names.add(name);
    if (value === null) delete sent[name];
    else sent[name] = value;
  };
  const survey = runForm({ questions, answers: {}, onAnswer, onDone() {} });
  for (let turn = 0; turn < 30 && survey.state !== "completed"; turn++) {
    const { questions: shown } = survey.activePage;
    if (survey.state !== "preview") {
      // Laziness ends, or a form that checks only at its end would send them back for ever.
      if (!isLazy || turn % 2 || turn > 10) shown.forEach(answer);
      if (isLazy && turn === 1 && !shown[0]?.isReadOnly) shown[0]?.clearValue();
    }
    const isOpen = survey.state === "running" && names.size > 0;
    if (isOpen) lost.push(...lostByReload(questions, survey, sent));
    if (survey.state !== "completed") pressForward(survey);
  }
  const submitted = survey.state === "completed";
  return { submitted, sent, names: [...names], lost, seen: seen(survey) };
}

/** What is stored for someone who gives these answers wherever they are asked. Null if stuck. */
function enter([questions, answers]) {
  const survey = runForm({ questions, answers: {}, onAnswer() {}, onDone() {} });
  const give = (question) => {
    if (!question.isVisible || question.isReadOnly) return;
    const name = question.getValueName();
    if (name in answers && question.getType() !== "expression")
      survey.setValue(name, structuredClone(answers[name]));
    if (`${name}-Comment` in answers) question.comment = answers[`${name}-Comment`];
    question.clearIncorrectValues();
    for (const item of question.visibleChoices ?? []) {
      if (item.hasElements && question.isItemSelected(item)) item.panel.questions.forEach(give);
    }
  };
  for (let turn = 0; turn < 30 && survey.state !== "completed"; turn++) {
    const page = survey.activePage;
    if (survey.state !== "preview") page.questions.forEach(give);
    if (survey.state !== "completed" && page === survey.activePage) pressForward(survey);
  }
  return survey.state === "completed" ? survey.data : null;
}

const given = JSON.parse(readFileSync(0, "utf8"));
const { forms = [], people = 0, expressions = [], entries = [], values = {} } = given;
console.warn = () => {};
Model.prototype.scrollElementToTop = () => {};
const visits = forms.map((form) => Array.from({ length: people }, (_, n) => takePart(form, n % 2)));
const readable = expressions.map((text) => new ConditionRunner(text).canRun());
const worked = (given.formulas ?? []).map((text) => new ExpressionRunner(text).runValues(values));
process.stdout.write(JSON.stringify({ visits, readable, worked, stored: entries.map(enter) }));
