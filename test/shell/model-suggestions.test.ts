import { expect, test } from 'vitest'
import { paneAfter } from '../support/ghost'
import { gate, httpError, say, untilHangUp, usage } from '../support/model-server'

const NEVER = 60_000
const ON = { 'suggest.useModel': true, 'suggest.typingDelayMs': 0, 'suggest.promptDelayMs': NEVER }
/** With no delay, the earlier lines could be taken for half-typed ones, so it is switched on after they have run. */
async function withModel(earlier = [], settings = {}, options = {}) {
  const context = await paneAfter(earlier, {
    ...options,
    settings: { ...ON, ...settings, 'suggest.typingDelayMs': NEVER },
  })
  context.workspace.configuration.update({ ...ON, ...settings })
  return context
}
/** Answers each request with what was typed and then the ending. */
const continuing = (ending) => (response, body) =>
  say(body.messages[0].content.split('\n').at(-1) + ending)(response, body)

test('the model completes a command that history cannot, with its own model, and typing through asks no more', async () => {
  const { after, model } = await withModel(
    ['echo known line'],
    { 'model.name': 'main', 'model.suggestions': { name: 'small' } },
    { env: { PILOTFISH_MODEL: '' } },
  )
  await after('echo kn', 'echo kn[own line]')
  model.script(continuing('f site.tgz'))
  await after('\x15', '')
  await after('tar xz', 'tar xz[f site.tgz]')
  await after('f s', 'tar xzf s[ite.tgz]')
  await after('\x7f\x7f\x7f', 'tar xz[f site.tgz]')
  await after('\x15', '')
  await after('tar xzf', 'tar xzf[ site.tgz]')
  expect(model.requests[0].body).toMatchObject({ model: 'small', max_tokens: 200 })
  expect(model.requests.map(({ body }) => body.messages[0].content)).toEqual([
    expect.stringMatching(/^Complete the command[^]*\ntar xz$/),
  ])
})

test('it offers the next command, from a context that is redacted and within its budget', async () => {
  const { run, shows, model, pane } = await withModel([], {
    'suggest.promptDelayMs': 0,
    'suggest.typingDelayMs': NEVER,
  })
  model.script(say('tail -f app.log'))
  await run('seq 9000; echo DB_PASSWORD=hunter2hunter2')
  await shows('[tail -f app.log]')
  const [{ body }] = model.requests
  expect(body.messages[0].content).toMatch(/^Predict the next command[^]*\n9000\nDB_PASSWORD=\[secret:/)
  expect(Buffer.byteLength(body.messages[0].content)).toBeLessThanOrEqual(2800)
  expect((await pane.suggestions.viewLastRequest()).parts[0].tokens + body.max_tokens).toBeLessThanOrEqual(1600)
})

test('it completes a question', async () => {
  const { after, model } = await withModel()
  model.script(continuing(' the disk full?'))
  await after('Why is', 'Why is[ the disk full?]')
  expect(model.lastMessage()).toContain('do not answer it')
})

test('typing cancels a request, and its answer is never shown', async () => {
  const { after, type, model, view } = await withModel()
  const hungUp = gate()
  model.script(
    say('curl old', (response) => untilHangUp(response).then(hungUp.open)),
    continuing(' new'),
  )
  type('curl')
  await expect.poll(() => model.requests.length).toBe(1)
  await after('ie', 'curlie[ new]')
  await hungUp.wait()
  expect(view.ghosts).toEqual([' new'])
})

test('nothing is asked during the delay, while it is off, or about what is private or secret', async () => {
  const { after, model, workspace, pane } = await withModel([], { 'suggest.typingDelayMs': NEVER })
  await after('waiting', 'waiting')
  await after('\x15', '')
  workspace.configuration.update({ 'suggest.useModel': false, 'suggest.typingDelayMs': 0 })
  await after('switched off', 'switched off')
  await after('\x15', '')
  workspace.configuration.update({ 'suggest.useModel': true })
  await after(' private', ' private')
  await after('\x15', '')
  await after('export API_TOKEN=abc123def456ghi', 'export API_TOKEN=abc123def456ghi')
  pane.setPrivate(true)
  await after('\x15in a private tab', 'in a private tab')
  await after('\x15', '')
  pane.setPrivate(false)
  model.script(continuing(' sent'))
  await after('only this', 'only this[ sent]')
  expect(model.requests).toHaveLength(1)
})

test('a failure is silent, is not retried, and keeps further requests back while history goes on', async () => {
  const { after, type, model, workspace, assistant, view } = await withModel(['echo known'])
  model.script(httpError(500, 'boom'))
  type('first')
  await expect.poll(() => workspace.services.suggestionBackoff.isWaiting).toBe(true)
  await after('\x15echo k', 'echo k[nown]')
  expect([
    model.requests.length,
    assistant.conversation.messages,
    view.messages.filter(({ type: kind }) => kind === 'failure'),
  ]).toEqual([1, [], []])
})

test('suggestions count toward the daily cap, and stop at it', async () => {
  const { after, type, model, workspace } = await withModel([], { 'spending.dailyTokens': 3000 })
  model.script(say('first one', usage(2900, 10)))
  await after('first', 'first[ one]')
  type('\x15second')
  await expect.poll(() => workspace.services.suggestionBackoff.isWaiting).toBe(true)
  expect([model.requests.length, workspace.services.ledger.today().unpricedTokens]).toEqual([1, 2910])
})

test('a line that was deleted from the history is not sent either', async () => {
  const { run, after, model, workspace } = await withModel([], { 'suggest.typingDelayMs': NEVER })
  await run('echo embarrassing')
  workspace.configuration.update(ON)
  workspace.services.history.delete('echo embarrassing')
  model.script(continuing('f'))
  await after('tar xz', 'tar xz[f]')
  expect(model.lastMessage()).not.toContain('embarrassing')
})
