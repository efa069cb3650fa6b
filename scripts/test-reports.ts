// Reads the JSON reports of both test runners into one shape.
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'

const ERROR_CHARS = 1000

export interface Report {
  passed: number
  skipped: number
  /** Each has the test's name on one line and the start of its error on the next. */
  failures: string[]
}

export function describeFailure(name: string, error = ''): string {
  const start = stripVTControlCharacters(error).replace(/\s+/g, ' ').trim().slice(0, ERROR_CHARS)
  return `${name}\n  ${start}`
}

const vitestFile = z.object({
  name: z.string().transform((file) => path.relative('', file)),
  /** An error of the file as a whole, as when it cannot be loaded. */
  message: z.string(),
  assertionResults: z.array(
    z.object({ fullName: z.string(), status: z.string(), failureMessages: z.array(z.string()).nullable() }),
  ),
})

export const vitestReport = z
  .object({ numPassedTests: z.int(), numPendingTests: z.int(), testResults: z.array(vitestFile) })
  .transform(({ numPassedTests, numPendingTests, testResults }): Report => ({
    passed: numPassedTests,
    skipped: numPendingTests,
    failures: testResults.flatMap(({ name, message, assertionResults }) => [
      ...(message ? [describeFailure(name, message)] : []),
      ...assertionResults
        .filter(({ status }) => status === 'failed')
        .map(({ fullName, failureMessages }) => describeFailure(`${name} > ${fullName}`, failureMessages?.[0])),
    ]),
  }))

const playwrightErrors = z.array(z.object({ message: z.string().optional() }))
const playwrightTest = z.object({
  projectName: z.string(),
  status: z.string(),
  results: z.array(z.object({ errors: playwrightErrors })),
})
const playwrightSuite = z.object({
  title: z.string(),
  specs: z.array(z.object({ title: z.string(), tests: z.array(playwrightTest) })),
  get suites() {
    return z.array(playwrightSuite).optional()
  },
})

function failuresIn({ title, specs, suites = [] }: z.infer<typeof playwrightSuite>): string[] {
  const own = specs.flatMap((spec) =>
    spec.tests
      .filter(({ status }) => status === 'unexpected')
      .map(({ projectName, results }) =>
        describeFailure(`${spec.title} [${projectName}]`, results.at(-1)?.errors.at(-1)?.message),
      ),
  )
  return [...own, ...suites.flatMap(failuresIn)].map((failure) => `${title} > ${failure}`)
}

export const playwrightReport = z
  .object({
    stats: z.object({ expected: z.int(), skipped: z.int() }),
    suites: z.array(playwrightSuite),
    errors: playwrightErrors,
  })
  .transform(({ stats, suites, errors }): Report => ({
    passed: stats.expected,
    skipped: stats.skipped,
    failures: [
      ...suites.flatMap(failuresIn),
      ...errors.map(({ message }) => describeFailure('Playwright, outside any test', message)),
    ],
  }))
