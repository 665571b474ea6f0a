import { defineConfig } from "@playwright/test";
import browser from "../browser/playwright.config.mjs";

export default defineConfig(browser, { outputDir: "../../test-results/hosts", workers: 1, timeout: 90_000 });
