import os from 'node:os'
import { defineConfig } from 'vitest/config'

// These bound a hang, and are far above what anything takes. No test measures time.
const patience = {
  testTimeout: 60_000,
  hookTimeout: 30_000,
  expect: { poll: { timeout: 20_000, interval: 15 } },
}

// A failure's message may be all that is kept of a run, and by default it cuts each value at 40 characters.
const chaiConfig = { truncateThreshold: 600 }

export default defineConfig({
  test: {
    // Tests mostly wait for shells, so even two cores have room for three files at once.
    maxWorkers: Math.max(3, os.availableParallelism() - 1),
    projects: ['unit', 'shell'].map((name) => ({
      test: { name, include: [`test/${name}/**/*.test.ts`], execArgv: ['--expose-gc'], chaiConfig, ...patience },
    })),
  },
})
