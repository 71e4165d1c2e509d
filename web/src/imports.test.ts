import ts from "typescript";
import { expect, test } from "vitest";

const SOURCES = import.meta.glob<string>("./**/*.{ts,tsx}", {
  query: "?raw",
  import: "default",
  eager: true,
});

/**
 * Who imports whom. Biome finds circles of files, but not of folders. So an import also counts
 * where the two paths part: from `play/panels/Chat` to `play/link/phrase` is also from
 * `play/panels` to `play/link`.
 */
function importGraph(sources: Record<string, string>): Map<string, Set<string>> {
  const graph = new Map<string, Set<string>>();
  for (const [path, source] of Object.entries(sources)) {
    const file = new URL(path.replace(/\.tsx?$/, ""), "file:///");
    for (const { fileName } of ts.preProcessFile(source).importedFiles) {
      if (!fileName.startsWith(".")) continue;
      const [own, other] = [file.pathname.split("/"), new URL(fileName, file).pathname.split("/")];
      const depth = own.findIndex((part, index) => part !== other[index]) + 1;
      for (const end of [depth, Infinity]) {
        const [from, to] = [own.slice(1, end).join("/"), other.slice(1, end).join("/")];
        graph.set(from, (graph.get(from) ?? new Set()).add(to));
      }
    }
  }
  return graph;
}

function circles(sources: Record<string, string>): string[] {
  const graph = importGraph(sources);
  const found: string[] = [];
  const done = new Set<string>();
  const visit = (name: string, trail: string[]) => {
    if (trail.includes(name)) found.push([...trail.slice(trail.indexOf(name)), name].join(" → "));
    else if (!done.has(name))
      for (const next of graph.get(name) ?? []) visit(next, [...trail, name]);
    done.add(name);
  };
  for (const name of graph.keys()) visit(name, []);
  return found;
}

test("no files or folders import each other in a circle", () => {
  expect(Object.keys(SOURCES)).toContain("./play/Game.ts");
  expect(circles(SOURCES)).toEqual([]);
});

test("a circle is found between folders, and through an import of a type", () => {
  const sources = {
    "./page/a/one.ts": 'import type { Two } from "../b/two";',
    "./page/b/three.tsx": 'import { four } from "../a/four";',
  };
  expect(circles(sources)).toEqual(["page/a → page/b → page/a"]);
});
