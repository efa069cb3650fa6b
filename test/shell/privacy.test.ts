import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { lacks } from '../support/machine'
import { call, command, finish, gate, say, startModelServer } from '../support/model-server'
import { openPane } from '../support/pane'

const TOKEN = ['ghp', '_', 'Ab3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1B3'].join('')
const UUID = '3f2b8c1e-9d4a-4e6b-8a7c-1b2c3d4e5f60'
const HASH = '9fceb02d0ae598e95dc970b74767f19372d61af8'
const ENV_FILE = `GITHUB_TOKEN=${TOKEN}\nDB_PASSWORD=hunter2hunter2\nREQUEST=${UUID}\nCOMMIT=${HASH}\n`

const everythingSent = (model) => JSON.stringify(model.requests.map(({ body }) => body))
const everythingStored = ({ env }) =>
  fs
    .readdirSync(env.PILOTFISH_HOME)
    .filter((name) => name.startsWith('pilotfish.db'))
    .map((name) => fs.readFileSync(path.join(env.PILOTFISH_HOME, name), 'latin1'))
    .join('')
const placeholderIn = (body) => /DB_PASSWORD=(\[secret:\w+\])/.exec(JSON.stringify(body))[1]

describe('secrets', () => {
  test('are hidden in output, commands, attachments and the question itself, also from the database', async () => {
    const { run, ask, model, home, assistant } = await openPane({ files: { '.env': ENV_FILE } })
    await run('cat .env; echo "$OPENAI_API_KEY"')
    await run('true postgres://ada:s3cr3t-pw@db/app')
    assistant.briefing.attachText('Authorization: Bearer abcDEF123456789xyz')
    model.script(say('It is a request id.'))
    await ask(`What is ${UUID}, and is ${TOKEN} valid?`)
    for (const text of [everythingSent(model), everythingStored(home)]) {
      expect(text).not.toMatch(/ghp_|hunter2|s3cr3t|abcDEF|test-key/)
      expect(text).toContain(`REQUEST=${UUID}\\nCOMMIT=${HASH}`)
    }
    expect((await assistant.briefing.report(false)).last.hiddenSecrets).toBe(5)
  })

  test('go as they are when the user switches that off', async () => {
    const { run, ask, model } = await openPane({ files: { '.env': ENV_FILE }, settings: { 'privacy.redact': false } })
    await run('cat .env')
    model.script(say('Seen.'))
    await ask('Well?')
    expect(model.lastMessage()).toContain(TOKEN)
  })

  test('stay in a file that the agent rewrites, and their placeholders go nowhere else', async () => {
    const { pursue, model, home } = await openPane({ files: { 'app/config': ENV_FILE }, cwd: 'app' })
    const using = (reply) => (response, body) => reply(placeholderIn(body))(response, body)
    model.script(
      call('read_file', { path: 'config' }),
      using((hidden) =>
        call('edit_file', { path: 'config', old: `DB_PASSWORD=${hidden}`, new: `PG_PASSWORD=${hidden}` }),
      ),
      using((hidden) => call('write_file', { path: 'config', content: `NEW=1\nPG_PASSWORD=${hidden}\n` })),
      using((hidden) => call('write_file', { path: 'copy', content: `PASSWORD=${hidden}\n` })),
      using((hidden) => command(`echo '${hidden}' > copy`)),
      finish(),
    )
    await pursue('Rename it')
    expect([home.read('app/config'), home.has('app/copy')]).toEqual(['NEW=1\nPG_PASSWORD=hunter2hunter2\n', false])
    expect(model.toolResults().slice(3)).toEqual([0, 1].map(() => expect.stringContaining('stands for a secret')))
    expect(everythingSent(model)).not.toMatch(/ghp_|hunter2/)
  })
})

test.for(['bash', 'zsh', 'fish'])(
  'in %s, a command that starts with a space is not even seen on the screen',
  async (shell, { skip }) => {
    skip(lacks(shell))
    const { run, pursue, model, home, pane } = await openPane({ shell })
    await run('echo open')
    const { id } = await run(' echo hush')
    expect(() => pane.desk.attachCommand(id)).toThrow('That command is private')
    model.script(call('read_screen', {}), finish())
    await pursue('Look')
    expect(model.toolResults()[0]).toContain('open')
    expect(everythingSent(model) + everythingStored(home)).not.toContain('hush')
  },
)

test('a private pane sends and stores nothing, and what happened there stays private afterwards', async () => {
  const { run, type, ask, pursue, model, home, pane, workspace, screen } = await openPane()
  model.script(say('So far', gate().wait))
  const answer = ask('Before?')
  await expect.poll(() => model.requests.length).toBe(1)
  pane.setPrivate(true)
  expect(await answer).toEqual({ kind: 'stopped' })

  await run('echo hush')
  await expect(ask('Hush?')).rejects.toThrow('This pane is private')
  await expect(pursue('hush')).rejects.toThrow('This pane is private')
  type('Is it hush?\r')
  await expect.poll(screen).toContain('This pane is private')
  expect([model.requests.length, await workspace.services.history.search('')]).toEqual([1, []])

  pane.setPrivate(false)
  await run('echo open')
  model.script(call('read_screen', {}), finish())
  await pursue('Look')
  expect(model.toolResults()[0]).toContain('open')
  expect(everythingSent(model) + everythingStored(home)).not.toMatch(/hush/i)
})

test('each feature’s model gets its own server’s key, and no shell gets any', async () => {
  const other = await startModelServer()
  const { ask, pursue, model, workspace, run } = await openPane({
    env: { PILOTFISH_MODEL: '' },
    settings: { 'model.name': 'main', 'model.goals': { name: 'strong', baseUrl: other.url } },
  })
  model.script(say('Yes.'))
  other.script(finish(), finish())
  await ask('Hello?')
  await pursue('Do it')
  await workspace.configuration.setKey(other.url, 'the-other-key')
  await pursue('Do it')
  await other.close()
  const seen = ({ requests }) => requests.map(({ body, headers }) => [body.model, headers.authorization])
  expect(seen(model)).toEqual([['main', 'Bearer test-key']])
  expect(seen(other)).toEqual([
    ['strong', undefined],
    ['strong', 'Bearer the-other-key'],
  ])
  expect(JSON.stringify(other.lookups)).not.toContain('test-key')
  expect((await run('env')).output).not.toContain('the-other-key')
})

test.for(['bash', 'zsh', 'fish'])(
  'in %s, a private line that the shell rejects stays private',
  async (shell, { skip }) => {
    skip(lacks(shell))
    const { type, screen, ask, model } = await openPane({ shell })
    type(' echo hush )\r')
    await expect.poll(screen).toMatch(/(error|Unexpected)[^]*\n\$/)
    model.script(say('Seen.'))
    await ask('Well?')
    expect(model.lastMessage()).not.toContain('hush')
  },
)

test('a secret that the label of an attachment would cut in half is hidden all the same', async () => {
  const { run, pane, ask, model } = await openPane()
  await run(`true ${'x'.repeat(155)} postgres://ada:Sup3rS3cretPassw0rdLong99@db/app`)
  pane.desk.attachCommand()
  model.script(say('Seen.'))
  await ask('Well?')
  expect(model.lastMessage()).not.toContain('Sup3r')
})

test('what only stands in for a secret or a cut reaches neither the command line nor a file', async () => {
  const { type, screen, pane, pursue, model, home } = await openPane()
  model.script(say('```\necho PASSWORD=[secret:84b6fc] > .env\n```'))
  type('@rewrite the file\r')
  await expect.poll(screen).toMatch(/> \.env\n\$$/)
  await expect(pane.desk.insertLastCode()).rejects.toThrow('stands for a secret')
  model.script(call('write_file', { path: 'f', content: 'a\n[… output left out …]\nz' }), finish())
  await pursue('Rewrite it')
  expect([home.has('f'), model.toolResults()[0]]).toEqual([false, expect.stringContaining('text that was cut')])
})
