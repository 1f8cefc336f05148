import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { licences } from "./licences.ts";
import { workbenchLicences } from "./workbench-licences.ts";

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  plugins: [
    licences(),
    workbenchLicences(),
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
        // The workbench is fetched when it is opened, and then fills this cache itself.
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
