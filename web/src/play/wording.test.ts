import ts from "typescript";
import { expect, test } from "vitest";
import { filled } from "./wording";

const SOURCES = import.meta.glob<string>(
  [
    "./**/*.{ts,tsx}",
    "../study/**/*.{ts,tsx}",
    "../common/{CopyButton,Evidence,RobotBadge}.tsx",
    "!**/*.test.ts",
  ],
  { query: "?raw", import: "default", eager: true },
);

const READ_ALOUD = ["aria-label", "title", "placeholder", "alt", "label"];
const NOT_FOR_READING = ["class", "key", "d", "stroke-dasharray", "transform", "viewBox"];
const TWO_WORDS = /\p{L}{2}[,:.]? \p{L}|\p{L} \p{L}{2}/u;
const ONE_WORD = /^\p{Lu}\p{Ll}+[.…!?:]?( |$)/u;
/** Keys, selectors and names in the protocol that look like prose. An x stands for a gap. */
const TECHNICAL = [
  ...[
    "Enter",
    "Escape",
    "io server disconnect",
    "button, summary, a",
    "input, textarea, select, dialog",
  ],
  ...[".replies button", "Digit", "Digitx", "Keyx", "room x"],
  ...["probe x x", "answer x x", "(any-pointer: fine)"],
];

function isForDevelopers(node: ts.Node): boolean {
  if (ts.isImportDeclaration(node) || ts.isThrowStatement(node)) return true;
  if (ts.isJsxAttribute(node)) return NOT_FOR_READING.includes(node.name.getText());
  return ts.isCallExpression(node) && node.expression.getText().startsWith("console.");
}

/** The words in a source file that a participant might read. */
function literalWords(source: string): string[] {
  const found: string[] = [];
  const visit = (node: ts.Node) => {
    if (isForDevelopers(node)) return;
    if (ts.isJsxText(node) && /\p{L}{2}/u.test(node.text)) found.push(node.text.trim());
    const text = ts.isTemplateExpression(node)
      ? [node.head, ...node.templateSpans.map(({ literal }) => literal)]
          .map((each) => each.text)
          .join("x")
      : ts.isStringLiteralLike(node) && node.text;
    const isLabel =
      ts.isJsxAttribute(node.parent ?? node) &&
      READ_ALOUD.includes(node.parent.getChildAt(0).getText());
    if (text && (isLabel || TWO_WORDS.test(text) || ONE_WORD.test(text))) found.push(text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("page.tsx", source, ts.ScriptTarget.Latest, true));
  return found.filter((text) => !TECHNICAL.includes(text) && !/^<(a|svg) /.test(text));
}

test("the play and study pages have no words of their own, so a scenario can change them all", () => {
  expect(Object.keys(SOURCES)).toContain("./panels/chat/Chat.tsx");
  expect(Object.keys(SOURCES)).toContain("../study/steps/Lobby.tsx");
  const found = Object.entries(SOURCES).flatMap(([path, source]) =>
    literalWords(source).map((words) => `${path}: ${words}`),
  );
  expect(found).toEqual([]);
});

test.each([
  "<p>hello</p>",
  '<p title="weight" />',
  'tell("nobody is near")',
  'const label = on ? "Send" : ""',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source code
  "const text = `${count} left`",
])("a literal is found in %s", (source) => expect(literalWords(source)).toHaveLength(1));

test("a sentence's gaps take elements, and anything else in it stays text", () => {
  const key = { type: "kbd" };
  expect(filled("<b>{key}</b> {other}", { key })).toEqual(["<b>", key, "</b> ", "{other}", ""]);
});
