import { readdirSync, rmSync } from "node:fs";
import { defineConfig } from "vite";

export default defineConfig({
  // Scripts then find each other under any path. The server completes the links in each page.
  base: "./",
  plugins: [
    {
      // Emptying the folder first would leave a running server with no pages for a while.
      name: "remove-stale-assets",
      writeBundle({ dir }, bundle) {
        for (const name of readdirSync(`${dir}/assets`)) {
          if (!(`assets/${name}` in bundle)) rmSync(`${dir}/assets/${name}`, { force: true });
        }
      },
    },
  ],
  build: {
    outDir: "../teamcollab/server/static",
    emptyOutDir: false,
    target: "es2022",
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // three.js and SurveyJS are large chunks, each fetched only when it is needed.
    chunkSizeWarningLimit: 1800,
    rollupOptions: {
      input: ["index.html", "play.html", "replay.html", "study.html", "wizard.html"],
      // Not Vite's usual names, under which a browser may have cached a wrong content type.
      output: {
        entryFileNames: "assets/[name].[hash].js",
        chunkFileNames: "assets/[name].[hash].js",
        assetFileNames: "assets/[name].[hash][extname]",
      },
    },
  },
});
