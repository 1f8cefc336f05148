import { defineConfig } from "vitest/config";

// The limits only catch a hang: no test is timed, and machines may be slow and busy.
export default defineConfig({
  test: { testTimeout: 240_000, hookTimeout: 240_000, maxWorkers: 2, expect: { poll: { timeout: 60_000 } } },
});
