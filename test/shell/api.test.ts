import fs from 'node:fs'
import os from 'node:os'
import { describe, expect, test } from 'vitest'
import { stateSchema } from '../../main/remote/api/state'
import { View } from '../../main/workspace/view'
import { servePane } from '../support/api'
import { lacks } from '../support/machine'
import { call, command, finish, gate, httpError, say, untilHangUp, usage } from '../support/model-server'
import { drive } from '../support/pane'
import { COMMIT_ALL, readTree, runScript } from '../support/tree'
import { connect } from './guest-steps'

async function serveProject() {
  const files = { 'project/.keep': '', '.gitconfig': '[user]\nname = Tester\nemail = tester@example.com\n' }
  const context = await servePane({ cwd: 'project', files })
  const sh = (text) => String(runScript(text, context.home.at('project'), context.home))
  sh(`echo one > a; ${COMMIT_ALL}; echo two > a; echo new > b; git add .; git commit -qm Second -m 'Its body.'
    git remote add origin https://ann:secret@example.com/app.git; git rev-parse HEAD~ HEAD > ../commits`)
  const [first, second] = context.home.read('commits').split('\n')
  return { ...context, sh, first, second }
}

const refusal = ({ status, json }) => [status, json?.error]

describe.skipIf(lacks('curl', 'git'))('the HTTP API, through curl', () => {
  test('opens a pane behind the current one, lists it and closes it', async () => {
    const { post, get, send, workspace, home, tab } = await servePane({ files: { 'my app/a': '' } })
    const { status, json } = await post('/api/panes', { cwd: '~/my app', shell: 'sh' })
    expect([status, workspace.tabs.all.filter(({ isCurrent }) => isCurrent)]).toEqual([201, [tab]])
    expect((await get('/api/panes'))[1]).toMatchObject({ id: json.id, shell: 'sh', folder: home.at('my app') })
    expect((await send(`/api/panes/${json.id}`, { method: 'DELETE' })).json).toEqual({ ok: true })
    expect((await send(`/api/panes/${json.id}/state`)).status).toBe(404)
  })

  test('answers the closing of the last pane, even if the server then stops', async () => {
    const { send, workspace, access, pane } = await servePane()
    workspace.onEmpty(() => void access.apply())
    expect((await send(`/api/panes/${pane.id}`, { method: 'DELETE' })).json).toEqual({ ok: true })
  })

  test('asks a question, polls for its answer, and reads and downloads the messages', async () => {
    const { post, get, send, model, screen } = await servePane({ settings: { 'model.prices': {} } })
    const held = gate()
    model.script(say(held.wait, 'Because ✓', usage(100, 7)))
    await post('chat', { message: 'Why?' })
    expect(await get('state')).toMatchObject({ agentState: 'answering', messageCount: 1, outstandingModelCalls: 1 })
    const news = get('state?poll=true&seen=1')
    held.open()
    expect(await news).toMatchObject({ messageCount: 2, usage: { inputTokens: 100, outputTokens: 7 } })
    expect(await get('messages?start=1&end=2')).toEqual([
      { index: 1, id: expect.any(String), role: 'assistant', text: 'Because ✓', calls: [] },
    ])
    expect([(await get('messages')).length, await get('messages?start=2'), screen()]).toEqual([2, [], '$'])
    const { json, headers } = await send('download')
    expect([json.messages.length, headers['content-disposition']]).toEqual([2, expect.stringContaining('"why.json"')])
    expect((await send('download?format=markdown')).text).toContain('Because ✓')
  })

  test('an approval counts once, and a poll that missed its coming is told at once', async () => {
    const { post, get, model, home, waitForActivity } = await servePane()
    const held = gate()
    model.script(async (...request) => (await held.wait(), command('echo x >> ran')(...request)))
    model.script(command('touch never'), call('user_input', { question: 'Which?' }), finish())
    await post('goal', { goal: 'Go' })
    await get('state')
    held.open()
    await waitForActivity('approving')
    const { pendingApproval, outstandingToolCalls } = await get('state?poll=true&seen=2')
    expect([pendingApproval, outstandingToolCalls]).toMatchObject([
      { kind: 'command', command: 'echo x >> ran' },
      [{ name: 'command' }],
    ])
    const approve = () => post('approve', { id: pendingApproval.id, decision: 'approve' })
    expect((await Promise.all([approve(), approve()])).map(({ status }) => status).sort()).toEqual([200, 409])

    await expect.poll(async () => (await get('state')).pendingApproval?.command).toBe('touch never')
    expect(refusal(await approve())).toEqual([409, 'That request is no longer waiting.'])
    await post('approve', { id: (await get('state')).pendingApproval.id, decision: 'decline', reason: 'Not that' })
    await expect.poll(async () => (await get('state')).pendingQuestion).toBe('Which?')
    await post('chat', { message: 'The blue one' })
    await waitForActivity('idle')
    expect([home.read('ran'), home.has('never')]).toEqual(['x\n', false])
    expect(model.toolResults().slice(1).join()).toMatch(/Not that[^]*The blue one/)
  })

  test.for([
    ['a line', 'touch mine\n', ['touch mine']],
    ['Enter', '\r', []],
    ['a line that is not UTF-8', Buffer.from(': \xff\n', 'latin1'), [expect.stringMatching(/^: /)]],
  ])('%s that a script types neither joins nor approves a proposed command', async ([, input, ran]) => {
    const { post, model, pane, terminal, atPrompt, supervisor } = await servePane()
    model.script(command('touch proposed'))
    await post('goal', { goal: 'Go' })
    await expect.poll(() => pane.info.staging).toBe('proposed')
    const [{ promptId }, { activity }] = [terminal.tracker, supervisor]
    await post('terminal/input', input)
    await atPrompt(promptId)
    expect([terminal.log.finished.map(({ text }) => text), supervisor.activity]).toEqual([ran, activity])
  })

  test('a pane whose shell has ended takes no input and no goal', async () => {
    const { post, terminal, state, model } = await servePane()
    process.kill(terminal.shell.pid, 'SIGKILL')
    await expect.poll(state).toBe('exited')
    for (const [path, body] of Object.entries({
      'terminal/input': 'ls',
      goal: { goal: 'Go' },
      restart: { prompt: 'Go' },
    }))
      expect(refusal(await post(path, body))).toEqual([
        409,
        expect.stringMatching(/no shell: bash was ended by SIGKILL/),
      ])
    expect(model.requests).toEqual([])
  })

  test('cancels one call or the whole goal, tells the model why, and retries a failed request', async () => {
    const { post, get, model, waitForActivity, untilRunning, pane, ask } = await servePane()
    model.script(httpError(400, 'Out of order'), command('sleep 100'), untilHangUp, say('I see.'))
    await post('goal', { goal: 'Wait', auto: true })
    await waitForActivity('paused')
    await post('approve', { id: (await get('state')).pendingApproval.id, decision: 'approve' })
    await untilRunning()
    const [{ id }] = (await get('state')).outstandingToolCalls
    expect((await post('cancel', { toolCallId: id, reason: 'Too slow' })).json).toEqual({ cancelled: true })
    await expect.poll(() => JSON.stringify(model.requests[2])).toContain('Too slow')
    expect((await post('cancel', { reason: 'Wrong goal' })).json).toEqual({ cancelled: true })
    expect(pane.info).toMatchObject({ activity: { kind: 'idle' }, level: 'first' })
    expect((await post('cancel')).json).toEqual({ cancelled: false })
    await ask('And?')
    expect(JSON.stringify(model.requests[3])).toContain('Wrong goal')
  })

  test('types raw bytes, even those that look like a resize, and streams the screen so far and all after it', async () => {
    const { post, follow, run, home, untilRunning, get, send, pane, screen } = await servePane()
    await run('echo ear$((1+1))lier')
    const events = follow()
    await expect.poll(events.text).toContain('ear2lier')
    await post('terminal/input', 'cat > typed\n')
    await untilRunning()
    const lookalike = Buffer.from('{"type":"resize","cols":5,"rows":5}\x1b[8;5;5t\xff\n', 'latin1')
    await post('terminal/input', Buffer.concat([lookalike, Buffer.from('\x04')]))
    await expect.poll(() => fs.readFileSync(home.at('typed'))).toEqual(lookalike)
    expect((await get('state')).size).toEqual({ cols: 80, rows: 24 })
    await post('terminal/resize', { cols: 90, rows: 30 })
    await post('terminal/input', 'echo é $(stty size)\n')
    await expect.poll(screen).toContain('é 30 90')
    await expect.poll(events.text).toMatch(/\[8;30;90t[^]*é 30 90/)
    const waiting = send(`state?poll=true`)
    await send(`/api/panes/${pane.id}`, { method: 'DELETE' })
    expect([(await events.ended)[0], (await waiting).status]).toEqual([0, 404])
  })

  test('describes the repository, its commits and its changes', async () => {
    const { get, send, sh, home, first, second } = await serveProject()
    const state = await get('state')
    const here = { host: os.hostname(), folder: home.at('project') }
    expect(stateSchema.parse(state)).toEqual(state)
    expect(state).toMatchObject({ ...here, origin: 'https://example.com/app.git', firstCommit: second })
    expect(state).toMatchObject({ isInSandbox: false, isOnAnotherHost: false, inside: here, ssh: { kind: 'off' } })
    expect(await get('commit-description?revision=HEAD')).toMatchObject({
      id: second,
      subject: 'Second',
      body: 'Its body.',
    })
    expect((await send(`diff?commit=${first}`)).text).toContain('+one')

    sh(`printf 'caf\\351\\n' > a; printf '\\0\\1' > 'é.bin'; rm b`)
    const wanted = readTree(home.at('project'))
    sh('truncate -s 40M huge')
    const patch = await send('diff')
    expect(patch.text).toMatch(/^Left out: huge\. The file is larger/)
    fs.writeFileSync(home.at('patch'), patch.bytes)
    sh('git checkout -q .; git clean -fq; git apply ../patch')
    expect(readTree(home.at('project'))).toEqual(wanted)
  })

  test('restarts at a revision with a drafted prompt, and leaves work of the user alone', async () => {
    const { post, get, model, sh, home, first, pursue, waitForActivity } = await serveProject()
    model.script(command('echo three > a'), finish(), say('Do it better.'), untilHangUp)
    sh('echo mine > b')
    await pursue('Do it')
    const { prompt } = await get('suggest-reprompt')
    const { json } = await post('restart', { revision: first, prompt })
    expect(json).toMatchObject({ restored: 1, left: [{ path: 'b' }] })
    expect([home.read('project/a'), home.read('project/b')]).toEqual(['one\n', 'mine\n'])
    await waitForActivity('thinking')
    expect((await get('messages')).filter(({ role }) => role === 'user')).toMatchObject([{ text: 'Do it better.' }])
    expect((await post('restart', { revision: 'nowhere', prompt })).status).toBe(404)
    expect((await get('state')).agentState).toBe('thinking')
  })

  test('a restart whose goal could not start leaves the files and the conversation', async () => {
    const { post, get, model, home, first, pursue, pane } = await serveProject()
    model.script(command('echo three > a'), finish())
    await pursue('Do it')
    const messages = await get('messages')
    pane.setPrivate(true)
    expect(refusal(await post('restart', { revision: first, prompt: 'Again' }))).toEqual([
      409,
      expect.stringMatching(/private/),
    ])
    expect([home.read('project/a'), await get('messages')]).toEqual(['three\n', messages])
  })

  test('stops drafting a prompt when the client hangs up', async () => {
    const { model, pursue, urlOf, token } = await servePane()
    const [client, dropped] = [new AbortController(), gate()]
    model.script(finish(), (response) => (client.abort(), untilHangUp(response).then(dropped.open)))
    await pursue('Do it')
    const request = { headers: { Authorization: `Bearer ${token}` }, signal: client.signal }
    await expect(fetch(urlOf('suggest-reprompt'), request)).rejects.toThrow('aborted')
    await dropped.wait()
  })

  test('starts no shell for a request that is under way when Pilotfish closes', async () => {
    const { workspace } = await servePane()
    const opening = new View(workspace, { access: 'owner' }).call('pane.open', {})
    await Promise.all([workspace.close(), expect(opening).rejects.toThrow('is closing')])
    expect(workspace.panes).toEqual([])
  })

  test.skipIf(lacks('sandbox'))(
    'opens a pane at a revision in a sandbox, and leaves the project as it is',
    async () => {
      const { post, get, send, workspace, sh, home, first } = await serveProject()
      sh('echo mine > a; echo mine > untracked')
      const before = readTree(home.at('project'))
      const { id } = (await post('/api/panes', { revision: 'HEAD~' })).json
      const { atPrompt, run } = drive(workspace, { paneId: id })
      await atPrompt()
      expect((await run('cat *; git status --short; echo changed > a')).output).toBe('one')
      const state = await get(`/api/panes/${id}/state`)
      expect(state).toMatchObject({ isInSandbox: true, firstCommit: first, outside: { folder: home.at('project') } })
      expect(state.inside.folder).toContain('isolated')
      expect((await send(`/api/panes/${id}/diff`)).text).toContain('-one\n+changed')
      expect(readTree(home.at('project'))).toEqual(before)
    },
  )

  test.skipIf(lacks('sshd'))('tells the inside from the outside over ssh', async () => {
    const context = await servePane()
    const server = await connect(context, 'bash', { '.bashrc': 'export container=podman\n' })
    expect(await context.get('state')).toMatchObject({
      ...{ isOnAnotherHost: true, isInContainer: true, origin: null },
      inside: { folder: server.home.folder, os: expect.stringContaining(os.type()) },
      outside: { folder: context.home.folder },
    })
  })

  test('gives versions, memory and a CPU profile, also to a client that asks for HTTP/2', async () => {
    const { get, send } = await servePane()
    const { versions, memoryBytes, cpuProfile } = await get('/api/debug?profile=1')
    expect([versions.node, memoryBytes.resident > 0, cpuProfile.nodes.length > 0]).toEqual([
      process.versions.node,
      true,
      true,
    ])
    expect((await send('terminal/resize', { body: { cols: 50, rows: 9 }, flags: ['--http2'] })).status).toBe(200)
  })

  test('answers whatever is wrong with a 4xx and its reason, and changes nothing', async () => {
    const { send, workspace, pane, model } = await serveProject()
    const tooLarge = Buffer.alloc(4_000_001)
    const cases = [
      ['messages?start=1', {}, 400, /range 1 to 0/],
      ['messages?end=1', {}, 400, /range 0 to 1/],
      ['messages?start=-1', {}, 400, /start: must be a whole number/],
      ['messages?strat=0', {}, 400, /"strat"/],
      ['state?poll=true&seen=x', {}, 400, /seen/],
      ['/api/panes/%ff%00/state', {}, 404, /No open pane/],
      ['/api/panes/__proto__', { method: 'DELETE' }, 404, /No open pane/],
      ['nothing', {}, 404, /no such route/],
      ['chat', {}, 405, /takes POST/],
      ['state', { method: 'PUT' }, 405, /takes GET/],
      ['state', { method: 'TRACE' }, 405, /takes GET/],
      ['state', { method: 'get' }, 400, /in capitals/],
      ['state', { headers: { Cookie: 'x'.repeat(17_000) } }, 431, /too large/],
      ['state', { headers: { 'Content-Length': 'x' } }, 400, /not an HTTP request/],
      ['state', { flags: ['--header', 'Host:'] }, 400, /Host/],
      ['chat', { body: '{"message":' }, 400, /not JSON/],
      ['chat', { body: Buffer.from('{"message":"\xe9"}', 'latin1') }, 400, /UTF-8/],
      ['chat', { body: 'null' }, 400, /expected object/],
      ['chat', { body: '\ufeff{"message":" "}' }, 400, /message is empty/],
      ['goal', { body: { goal: 'Go', auto: 'yes' } }, 400, /auto/],
      ['approve', { body: { id: 'x', decision: 'maybe' } }, 400, /"approve"/],
      ['approve', { body: { id: 'x', decision: 'approve' } }, 409, /no longer waiting/],
      ['cancel', { body: { toolCallId: 'x' } }, 404, /No outstanding tool call/],
      ['cancel', { body: { toolCallId: '' } }, 400, /toolCallId/],
      ['restart', { body: {} }, 400, /a revision, a prompt/],
      ['suggest-reprompt', {}, 409, /nothing to draft/],
      ['download', {}, 404, /Nothing has been said/],
      ['diff?commit=gone', {}, 404, /does not exist/],
      ['diff?commit=--output=x', {}, 400, /looks like a flag/],
      ['diff?commit=a%00b', {}, 400, /control characters/],
      ['commit-description', {}, 400, /revision/],
      ['commit-description?revision=HEAD~..HEAD', {}, 400, /is a range/],
      ['terminal/resize', { body: { cols: 0, rows: 1e9 } }, 400, /cols/],
      ['terminal/input', { body: tooLarge }, 413, /4,000,000/],
      ['terminal/input', { body: tooLarge, headers: { 'Transfer-Encoding': 'chunked' } }, 413, /4,000,000/],
      ['/api/panes', { body: { cwd: 'gone' } }, 400, /does not exist/],
      ['/api/panes', { body: { cwd: 'a\0b' } }, 400, /does not exist/],
      ['/api/panes', { body: { shell: 'no\0shell' } }, 400, /Could not find the shell/],
      ['/api/panes', { body: { revision: 'gone' } }, 404, /does not exist/],
      ['/api/panes', { body: { network: false } }, 400, /only with "revision"/],
      ['/api/debug?profile=31', {}, 400, /from 1 to 30/],
      ['/api/devices/none', { method: 'DELETE' }, 404, /not paired/],
    ]
    for (const [path, request, status, reason] of cases)
      expect([path, ...refusal(await send(path, request))]).toEqual([path, status, expect.stringMatching(reason)])
    expect([workspace.panes, pane.assistant.conversation.messages, model.requests]).toEqual([[pane], [], []])
  })

  test('is described by docs/openapi.json, and each of its routes by the manual', async () => {
    const { text, json } = await (await servePane()).send('/api/openapi.json')
    await expect(text).toMatchFileSnapshot('../../docs/openapi.json')
    const manual = fs.readFileSync('docs/api.md', 'utf8')
    const names = Object.entries(json.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `\`${method.toUpperCase()} ${path.replace('/api/panes/{id}/', '')}`),
    )
    expect(names.filter((name) => !manual.includes(name))).toEqual([])
  })
})
