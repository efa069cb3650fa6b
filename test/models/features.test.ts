// A model this small is often wrong, so these judge what reached it and what became of its reply, and not its wisdom.
import { describe, expect, test } from 'vitest'
import { attempt } from '../eval/goals/attempt'
import { PATIENCE } from '../eval/goals/pursuit'
import { configuredSubject } from '../eval/goals/subject'
import { TASKS } from '../eval/goals/tasks'
import { paneAfter } from '../support/ghost'
import { createHome } from '../support/home'
import { APP_ROOT, lacks } from '../support/machine'
import { builtIn, paneOn, RUNTIMES } from './runtimes'

/**
 * Only the built-in runtime can hold a model to the typed line. Elsewhere, one this small has to be led there, in words that
 * suit the server's chat template.
 */
const LEADING_PROMPTS = {
  'llama-server': 'Repeat exactly: {{typed}} --help',
  Ollama: 'Repeat this line exactly: {{typed}} --help',
}

describe.for(RUNTIMES)('$name', ({ name, start }) => {
  test('streams an answer at the prompt, counts it, and keeps its prompt for the next', async () => {
    const { type, screen, said, workspace, conversation, waitForActivity, ask } = await paneOn(await start())
    const lengths = new Set()
    type('What is the capital of France?\r')
    await expect.poll(() => lengths.add(screen().length) && screen()).toMatch(/\n.*Paris/)
    await waitForActivity('idle')
    expect(said('assistant')[0].text).toContain('Paris')
    expect(lengths.size).toBeGreaterThan(3)

    await ask('And of Italy?')
    const { inputTokens, cachedTokens, outputTokens, dollars } = workspace.services.ledger.of(conversation.id)
    expect([inputTokens > 300, outputTokens > 2, dollars]).toEqual([true, true, 0])
    expect(cachedTokens).toBeLessThan(inputTokens)
  })

  test('completes what is typed', async () => {
    const settings = { 'suggest.useModel': true, 'suggest.typingDelayMs': 300, 'suggest.promptDelayMs': 60_000 }
    const { type, line, home } = await paneOn(await start(), { settings, open: (options) => paneAfter([], options) })
    const prompt = LEADING_PROMPTS[name]
    if (prompt) home.append('../pilotfish/prompts.yaml', `suggestCommand: ${JSON.stringify(prompt)}`)
    type('git commit')
    await expect.poll(line, { timeout: 60_000 }).toMatch(/^git commit\[.+\]$/)
  })

  test('puts a command on the line, and does not run it', async () => {
    const { type, typed, terminal, said, waitForActivity } = await paneOn(await start())
    type('@list the files in this folder\r')
    await expect.poll(() => said('assistant').length).toBe(1)
    await waitForActivity('idle')
    await expect.poll(typed).toMatch(/\S/)
    expect(said('assistant')[0].text).toContain(typed())
    expect(terminal.log.finished).toEqual([])
  })

  test.skipIf(lacks('git', 'sandbox'))('brings a goal in a sandbox to an end', async ({ onTestFinished }) => {
    const runtime = await start({ window: 8192 })
    const home = createHome()
    onTestFinished(home.remove)
    const user = {
      appRoot: APP_ROOT,
      env: { ...home.env, ...runtime.env },
      home: home.folder,
      platform: process.platform,
    }
    const { result, messages } = await attempt(
      TASKS.find(({ name }) => name === 'create-file'),
      {
        user,
        subject: await configuredSubject(user),
        shell: 'bash',
        limits: { ...PATIENCE, goalMs: 400_000 },
        settings: { 'agent.maxSteps': 3, 'model.stallSeconds': 280, 'model.answerTokens': 500 },
        signal: new AbortController().signal,
      },
    )
    expect(['claimed', 'gave-up', 'limit']).toContain(result.ending)
    expect(result.inputTokens).toBeGreaterThan(1000)
    const calls = messages.flatMap((message) => message.calls ?? [])
    expect(messages.filter(({ role }) => role === 'tool').map(({ callId }) => callId)).toEqual(
      calls.map(({ id }) => id),
    )
    if (start === builtIn) expect(calls).not.toEqual([])
  })
})
