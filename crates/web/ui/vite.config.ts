import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { licences } from "./licences.ts";
import { workbenchLicences } from "./workbench-licences.ts";

/** Lists the workbench's files for src/on-demand.ts. */
const onDemand: Plugin = {
  name: "on-demand",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = Object.keys(bundle).filter((name) => /^assets\/workbench.*\.(js|css|wasm)$/.test(name));
    this.emitFile({ type: "asset", fileName: "on-demand.json", source: JSON.stringify(files.sort()) });
  },
};

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  plugins: [
    licences(),
    workbenchLicences(),
    onDemand,
    VitePWA({
      injectRegister: false,
      manifest: {
        name: "Levelwright",
        short_name: "Levelwright",
        description: "Skyline and other puzzles, every level proved.",
        theme_color: "#1d1740",
        background_color: "#1d1740",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,json,svg,woff2,txt}"],
        // The page fills this cache, once the workbench is wanted.
        globIgnores: ["assets/workbench*"],
        runtimeCaching: [
          {
            urlPattern: /\/assets\/workbench[^/]*$/,
            handler: "CacheFirst",
            options: { cacheName: "levelwright-workbench" },
          },
        ],
        // A file left out would break offline play silently, so none is too large.
        maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
        // Other pages may live under the same path; the app itself routes by hash.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
        cleanupOutdatedCaches: true,
        skipWaiting: true,
        clientsClaim: true,
      },
    }),
  ],
});
