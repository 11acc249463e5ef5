import { defineConfig } from "@playwright/test";
import { shellOptions } from "./e2e/support/browser.js";

export default defineConfig({
  testDir: "e2e",
  outputDir: process.env.STET_TEST_OUTPUT ?? "test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: shellOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 15_000 },
});
