import fs from 'node:fs'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { DEFAULT_SETTINGS } from '../../preload/contract/settings'
import { redact } from '../../main/redaction/redaction'
import { budgetFor } from '../../main/conversation/budget'
import { draftBetterPrompt, draftCommitMessage } from '../../main/conversation/drafts'
import { MessageFitter } from '../../main/conversation/message-fitter'
import { PromptLibrary } from '../../main/conversation/prompts'
import { providerModel } from '../../main/llm/provider'
import { TokenCounter } from '../../main/llm/token-counter'
import { createHome } from '../support/home'
import { APP_ROOT } from '../support/machine'
import { say } from '../support/model-server'
import { serverForTest } from '../support/provider'
import { assistant, user } from '../support/storage'

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
const COMMIT = { changes: '+one', recentSubjects: [] }
const counter = new TokenCounter(APP_ROOT)
afterAll(() => counter.dispose())

const result = (step, text = '') => ({ role: 'tool', callId: 'k', text, step })

async function setUp(reply = 'Draft', windowTokens = 32_000) {
  const home = createHome()
  onTestFinished(home.remove)
  const server = await serverForTest()
  server.script(say(reply))
  const channel = {
    model: { stream: providerModel({ baseUrl: server.url, model: 'm', apiKey: 'k' }, { stallMs: 30_000 }) },
    budget: budgetFor(DEFAULT_SETTINGS, windowTokens),
    fitter: new MessageFitter(counter, redact),
  }
  const prompts = new PromptLibrary(APP_ROOT, home.folder)
  const deps = { channel, prompts, facts: { shell: 'bash', os: 'Linux' }, signal: new AbortController().signal }
  return { deps, server }
}

test('a commit message is asked for once, with the material fenced and its secrets hidden', async () => {
  const { deps, server } = await setUp()
  const changes = `+token = ${TOKEN}\n+\`\`\``
  expect(await draftCommitMessage({ changes, recentSubjects: ['fix: a', 'feat: b'], goal: `Use ${TOKEN}` }, deps)).toBe(
    'Draft',
  )
  expect(server.requests).toHaveLength(1)
  expect(server.lastMessage()).toMatch(
    /```\nfix: a\nfeat: b\n```[^]*```\nUse \[secret[^]*\n````\n\+token = \[secret:\w+\]\n\+```\n````\n/,
  )
})

test('a huge diff is cut to the budget inside its fence, however often the user’s prompt repeats it', async () => {
  const { deps, server } = await setUp('Draft', 2000)
  fs.writeFileSync(deps.prompts.file, 'commitMessage: "Mine\\n{{changes}}\\n{{changes}}"')
  await draftCommitMessage({ ...COMMIT, changes: '+为什么 0x3f9a\n'.repeat(50_000) }, deps)
  expect(server.lastMessage()).toMatch(/^Mine\n```\n[^]*left out[^]*\n```$/)
  expect((await counter.count([server.lastMessage()]))[0]).toBeLessThanOrEqual(deps.channel.budget.request)

  fs.writeFileSync(deps.prompts.file, `commitMessage: ${'word '.repeat(3000)}`)
  await expect(draftCommitMessage(COMMIT, deps)).rejects.toThrow(/does not fit the budget/)
})

test.for([
  ['Sure! Here is the commit message:\n\n```text\nFix it\n\nBecause.\n```\nAnything else?', 'Fix it\n\nBecause.'],
  ['**Commit message:** "Fix it"', 'Fix it'],
  ['“Fix\x07 it”\r\n', 'Fix it'],
  ['"a" is now "b"', '"a" is now "b"'],
  ['prompt: show the branch', 'prompt: show the branch'],
  ['Run this:\n```\nmake\n```', 'Run this:\n```\nmake\n```'],
  ['```\nRun this:\n```sh\nmake\n```\nThen stop.\n```', 'Run this:\n```sh\nmake\n```\nThen stop.'],
])('the reply %j becomes %j', async ([reply, drafted]) => {
  expect(await draftCommitMessage(COMMIT, (await setUp(reply)).deps)).toBe(drafted)
})

test('an empty reply is a failure', async () => {
  await expect(draftCommitMessage(COMMIT, (await setUp('```\n```')).deps)).rejects.toThrow(/no commit message/)
})

test('a better prompt is drafted from the user’s words, what went wrong and the ending', async () => {
  const { deps, server } = await setUp()
  const messages = [
    user('Build it', { context: ['UNSENT context'] }),
    assistant('UNSENT thought'),
    result({ kind: 'ran', command: 'UNSENT', exitCode: 0 }, 'UNSENT output'),
    result({ kind: 'ran', command: 'make', exitCode: 2 }, `UNSENT head\n${'line\n'.repeat(50)}bad ${TOKEN}`),
    result({ kind: 'declined', subject: 'sudo make', reason: 'no root' }),
    result({ kind: 'finished', success: false, summary: 'No compiler.' }),
    { role: 'notice', tone: 'info', text: 'UNSENT notice' },
  ]
  await draftBetterPrompt({ messages, hint: 'Use clang' }, deps)
  expect(server.lastMessage()).toMatch(
    /said: Build it[^]*code 2: make[^]*bad \[secret[^]*\(no root\): sudo make[^]*not reached\. No compiler\.[^]*Use clang/,
  )
  expect(server.lastMessage()).not.toContain('UNSENT')
  await expect(draftBetterPrompt({ messages: [] }, deps)).rejects.toThrow(/nothing to draft/)
})
