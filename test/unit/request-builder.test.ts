import fc from 'fast-check'
import { Tiktoken } from 'js-tiktoken/lite'
import ranks from 'js-tiktoken/ranks/o200k_base'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { DEFAULT_SETTINGS } from '../../preload/contract/settings'
import { Failure } from '../../main/base/failure'
import { redact } from '../../main/redaction/redaction'
import { headAndTail } from '../../main/base/text'
import { budgetFor } from '../../main/conversation/budget'
import { MessageFitter } from '../../main/conversation/message-fitter'
import { buildRequest, checkFits } from '../../main/conversation/request-builder'
import { TokenCounter } from '../../main/llm/token-counter'
import { APP_ROOT } from '../support/machine'

// A tokenizer of the test's own, given whole texts, so that the product's slices and shortcuts are checked too.
const encoder = new Tiktoken(ranks)
const counter = new TokenCounter(APP_ROOT)
const fitter = new MessageFitter(counter, redact)
afterAll(() => counter.dispose())

const TOOLS = [{ name: 'command', description: 'Runs it.', parameters: { type: 'object' } }]
const budgetOf = (tokens, window = 1e6) => budgetFor({ ...DEFAULT_SETTINGS, 'context.budgetTokens': tokens }, window)
const user = (text, more) => ({ role: 'user', intent: 'question', text, context: [], ...more })
let lastId = 0
const numbered = (messages) => messages.map((message) => ({ id: `m${++lastId}`, ...message }))
const step = (results, text = '', cmd = 'ls') => {
  const calls = results.map(() => ({ id: `call${++lastId}`, name: 'command', arguments: JSON.stringify({ cmd }) }))
  const ran = { kind: 'ran', command: cmd, exitCode: 0, durationMs: 1 }
  return [
    { role: 'assistant', text, calls },
    ...calls.map(({ id }, index) => ({ role: 'tool', callId: id, text: results[index], step: ran })),
  ]
}
const build = (messages, budget, firstKeptId) =>
  buildRequest({ system: 'Be brief.', tools: TOOLS, messages, firstKeptId }, budget, fitter)

test('no request exceeds its budget or the window, cuts the user’s words, or parts a call from its result', async () => {
  const piece = fc.constantFrom(
    'error: no such file\n',
    '为什么失败了。',
    '🐠 ',
    '-rw-r--r-- 1 0x3f9a\n',
    '<|endoftext|>',
    '"\\" ',
    '=== ',
  )
  const text = (most) => fc.tuple(piece, fc.nat(most)).map(([unit, times]) => unit.repeat(times))
  const said = fc.record({
    intent: fc.constantFrom('question', 'goal', 'steer'),
    text: text(12).map((words) => `Say ${words}`),
    context: fc.array(text(300), { maxLength: 4 }),
    attachments: fc.array(fc.record({ label: fc.constant('Selection'), text: text(300) }), { maxLength: 2 }),
  })
  const turn = fc.oneof(
    said.map((message) => [{ role: 'user', ...message }]),
    fc.tuple(fc.array(text(300), { maxLength: 4 }), text(60), text(200)).map((parts) => step(...parts)),
  )
  let compacted = 0
  const property = fc.asyncProperty(
    fc.array(turn, { maxLength: 14, size: 'max' }),
    fc.integer({ min: 1000, max: 5000 }),
    fc.integer({ min: 1500, max: 8000 }),
    async (turns, tokens, window) => {
      const messages = numbered([user('First'), ...turns.flat()])
      const budget = budgetOf(tokens, window)
      const built = await build(messages, budget).catch((error) => error)
      fc.pre(!(built instanceof Failure))
      const texts = built.messages.flatMap(({ text: body, calls = [] }) => [
        body,
        ...calls.map((call) => call.name + call.arguments),
      ])
      const used = [...texts, JSON.stringify(TOOLS)].reduce(
        (sum, each) => sum + encoder.encode(each, [], []).length + 4,
        0,
      )
      expect(used + budget.answer).toBeLessThanOrEqual(Math.min(tokens, window))

      const last = messages.findLast(({ role }) => role === 'user')
      expect(built.messages.some(({ role, text: body }) => role === 'user' && body.includes(last.text))).toBe(true)
      expect(built.messages[1].role).toBe('user')
      const ids = built.messages.flatMap(({ calls = [], callId }) => callId ?? calls.map(({ id }) => `open ${id}`))
      const expected = built.messages.flatMap(({ calls = [] }) => [
        ...calls.map(({ id }) => `open ${id}`),
        ...calls.map(({ id }) => id),
      ])
      expect(ids).toEqual(expected)
      if (built.firstKeptId) compacted++
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 60 })
  expect(compacted).toBeGreaterThan(15)
})

test('a long goal keeps its statement, is told its earlier steps in short, and seldom changes its prefix', async () => {
  const messages = numbered([user('The goal', { intent: 'goal' })])
  let [previous, firstKeptId, changes] = [[], undefined, 0]
  for (let index = 0; index < 80; index++) {
    messages.push(...numbered(step(['some output\n'.repeat(60)], `Finding ${index}.`, `make part${index}`)))
    const built = await build(messages, budgetOf(8000), firstKeptId)
    if (JSON.stringify(built.messages.slice(0, previous.length)) !== JSON.stringify(previous)) changes++
    ;({ messages: previous, firstKeptId } = built)
  }
  expect(previous[1].text).toMatch(
    /^The goal\n\nEarlier messages[^]*- You said: Finding 50\.\n- Ran, with exit code 0: make part50\n/,
  )
  expect(previous.at(-2).text).toBe('Finding 79.')
  expect(changes).toBeGreaterThan(1)
  expect(changes).toBeLessThan(10)
})

test('reasoning that goes back to the provider counts toward the budget', async () => {
  const replay = { source: 'there', data: 'thought '.repeat(1000) }
  const steps = Array.from({ length: 12 }, () =>
    step(['ok']).map((message) => (message.calls ? { ...message, replay } : message)),
  )
  const { messages } = await build(numbered([user('Go'), ...steps.flat()]), budgetOf(8000))
  expect(messages.filter((message) => message.replay)).toHaveLength(1)
})

test('the terminal’s newest blocks come first, and each is cut to its head and tail', async () => {
  const block = (name) => `${name} begins\n${'filler line\n'.repeat(2000)}${name} ends`
  const { messages } = await build(
    numbered([user('Why?', { context: ['oldest', 'older', 'old', 'new'].map(block) })]),
    budgetOf(4000),
  )
  expect(messages[1].text).toMatch(
    /^<terminal>\nold begins[^]*left out[^]*old ends\n\nnew begins[^]*left out[^]*new ends\n<\/terminal>\n\nWhy\?$/,
  )
})

describe('awkward text', () => {
  test.for(['=', 'a', ' ', '<|endoftext|>', '漢', '/\n', '\u0301'])(
    'a megabyte of %j is cut and counted',
    async (unit) => {
      const text = unit.repeat(1e6 / unit.length)
      const built = await build(
        numbered([user('Why?', { attachments: [{ label: 'Piped', text }] }), ...step([text])]),
        budgetOf(8000),
      )
      const counts = await counter.count(built.messages.map((message) => message.text))
      expect(built.messages.at(-1).text).toContain('left out')
      expect(Math.max(...counts)).toBeLessThan(built.budget.block + 50)
    },
  )

  test('a question that is too long is refused, and one that just fits is not', async () => {
    await expect(checkFits({ system: '', tools: [] }, 'word '.repeat(3000), budgetOf(4000), fitter)).rejects.toThrow(
      /too long to send/,
    )
    await expect(checkFits({ system: '', tools: [] }, '='.repeat(1e6), budgetOf(4000), fitter)).rejects.toThrow(
      /too long to send/,
    )
    await expect(
      checkFits({ system: '', tools: [] }, 'word '.repeat(2800), budgetOf(4000), fitter),
    ).resolves.toBeUndefined()
  })

  test('ordinary text is counted as the tokenizer counts it whole', async () => {
    const text = `const naïve = (x) => x + 1\n    it's -rw-r--r-- 12345 为什么 🐠 <|endoftext|>\r\n`.repeat(20)
    expect(await counter.count([text])).toEqual([encoder.encode(text, [], []).length])
  })

  test('with no tokenizer, bytes stand in for tokens', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined)
    expect(await new TokenCounter('/nowhere').count(['naïve'])).toEqual([6])
    expect(logged).toHaveBeenCalledOnce()
    logged.mockRestore()
  })

  test('a cut text fits its limit and never holds half a character', () => {
    const property = fc.property(
      fc.string({ unit: fc.constantFrom('a', '🐠', '\n'), size: 'large' }),
      fc.integer({ min: 30, max: 200 }),
      (text, limit) => {
        const cut = headAndTail(text, limit)
        expect([cut.length <= limit, cut.isWellFormed()]).toEqual([true, true])
      },
    )
    fc.assert(property, { seed: 1, numRuns: 200 })
  })

  test('a cut falls between lines, so that no secret is parted from its name', () => {
    const text = 'DB_PASSWORD=hunter2hunter2\n'.repeat(500)
    for (let limit = 1000; limit < 1030; limit++) expect(redact(headAndTail(text, limit))).not.toContain('hunter')
  })
})
