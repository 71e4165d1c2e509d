// SurveyJS itself, with a participant who answers at random. Reads JSON, and prints JSON.
const { readFileSync } = require("node:fs");
const { ConditionRunner, Model } = require("../../../web/node_modules/survey-core");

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
  else if (type === "text" || type === "comment") question.value = 12;
  else if (type === "multipletext") for (const item of question.items) answer(item.editor);
  else if (type === "matrix") {
    const columns = question.visibleColumns;
    for (const row of columns.length ? question.visibleRows : []) row.cellClick(pick(columns));
  } else if (type === "paneldynamic") {
    if (question.canAddPanel) question.addPanel();
    for (const panel of question.panels) panel.questions.forEach(answer);
  } else if (question.isDescendantOf("matrixdropdownbase")) {
    if (question.canAddRow) question.addRow();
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

function takePart(form, isLazy) {
  const survey = new Model(structuredClone(form));
  const names = new Set();
  survey.onValueChanged.add(() => {
    for (const name of Object.keys(survey.data)) names.add(name);
  });
  if (survey.state === "starting") survey.start();
  for (let turn = 0; turn < 12 && survey.state !== "completed"; turn++) {
    if (survey.state === "empty") survey.doComplete();
    else if (survey.state === "preview") survey.tryComplete();
    else {
      if (!isLazy || turn % 2) survey.currentPage.questions.forEach(answer);
      if (survey.state === "running" && !survey.nextPage() && survey.isLastPage) survey.tryComplete();
    }
  }
  const submitted = survey.state === "completed";
  return { submitted, data: survey.data, names: [...names], seen: seen(survey) };
}

const { forms = [], people = 0, expressions = [] } = JSON.parse(readFileSync(0, "utf8"));
console.warn = () => {};
Model.prototype.scrollElementToTop = () => {};
const visits = forms.map((form) => Array.from({ length: people }, (_, n) => takePart(form, n % 2)));
const readable = expressions.map((text) => new ConditionRunner(text).canRun());
process.stdout.write(JSON.stringify({ visits, readable }));
