import { build } from "esbuild";

const banner = "/* Generated from js/src by `npm run build`. Do not edit. */";

await build({
  entryPoints: [
    { in: "src/index.ts", out: "board" },
    { in: "src/styles/index.css", out: "board" },
    { in: "src/form.ts", out: "form" },
    { in: "src/styles/form.css", out: "form" },
  ],
  outdir: "../patience_widget/board/static",
  banner: { js: banner, css: banner },
  bundle: true,
  format: "esm",
  minify: true,
  target: ["chrome105", "firefox115", "safari16"],
});
