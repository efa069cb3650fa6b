import { describe, expect, test, vi } from 'vitest'
import { enableIntegration } from '../../main/terminal/enable-integration'
import { isAlive } from '../support/home'
import { lacks } from '../support/machine'
import { call, command, finish, gate, say } from '../support/model-server'
import { openPane } from '../support/pane'

const settings = { 'agent.quietSeconds': 0.3 }
const NODE = process.execPath
const until = (file) => `until [ -e ${file} ]; do sleep 0.05; done`

const files = {
  // The port is renamed into place, because a new file can be seen while it is still empty.
  'server.js': `const fs = require('fs'); fs.writeFileSync('pid', String(process.pid))
    if (process.argv[2]) process.stdin.on('data', (data) => fs.appendFileSync('typed', data)).on('error', () => {})
    const server = require('http').createServer((_, response) => response.end(process.env.WORD ?? 'served'))
    server.listen(0, '127.0.0.1', () => {
      fs.writeFileSync('port.new', String(server.address().port)); fs.renameSync('port.new', 'port')
      console.log('listening') })`,
  'fetch.js': `(async () => { const fs = require('fs'); while (!fs.existsSync('port')) await new Promise((r) => setTimeout(r, 20))
    console.log(await (await fetch('http://127.0.0.1:' + fs.readFileSync('port'))).text()) })()`,
}

/** A model that calls `wait` until what it has been told since matches `pattern`, and then gives `reply`. */
function once(model, pattern, reply) {
  let told = ''
  return function patient(response, body) {
    told += body.messages.at(-1).content
    if (pattern.test(told)) return reply(response, body)
    model.scriptFirst(patient)
    return call('wait', { seconds: 0.5 })(response)
  }
}

for (const shell of ['bash', 'zsh', 'fish', 'fish 4']) {
  describe.skipIf(lacks(shell))(`a command that goes on in ${shell}`, () => {
    test('is reported with its output so far, and a Y/n is answered with approval', async () => {
      const { pursue, model, decide, steps } = await openPane({ shell, settings })
      model.script(
        command(`sh -c 'printf "Go on? [Y/n] "; read answer; echo "got $answer"; exit 3'`),
        once(model, /Go on\? \[Y\/n\]\n```\nIt is still running/, call('send_keys', { text: 'y', key: 'enter' })),
        once(model, /got y[^]*Exit code: 3/, finish()),
      )
      const end = pursue('Go', 'first')
      await decide({ kind: 'run' })
      expect(await decide({ kind: 'run' })).toMatchObject({ kind: 'keys', keys: 'y‹enter›' })
      await end
      expect(steps().at(-2)).toMatchObject({ kind: 'ran', exitCode: 3, keys: 'y‹enter›' })
    })

    test('a password is typed by the user, reaches only the program, and the goal resumes by itself', async () => {
      const { pursue, model, type, waitForActivity, home, assistant, terminal, screen } = await openPane({ shell })
      model.script(command(`bash -c 'read -s -p "Kennwort: " word; echo "$word" > got; echo; echo thanks'`), finish())
      const end = pursue('Go')
      expect((await waitForActivity('password')).prompt).toBe('Kennwort:')
      expect(model.requests).toHaveLength(1)
      type('hunter2\r')
      await end
      expect([home.read('got'), model.toolResults()]).toEqual([
        'hunter2\n',
        [expect.stringMatching(/thanks[^]*Exit code: 0/)],
      ])
      expect(
        JSON.stringify([model.requests, assistant.conversation.messages, terminal.log.finished, screen()]),
      ).not.toContain('hunter2')
    })

    test.for([
      ['started in the background', call('command', { cmd: `${NODE} server.js reads-keys`, background: true })],
      ['started with &', command(`${NODE} server.js &`)],
      ['started with & after a slow step', command(`sleep 1; ${NODE} server.js &`)],
      ['left in front', command(`${NODE} server.js`)],
      ['left in front with a quoted ampersand', command(`${NODE} server.js '' 'a&b'`)],
    ])('a server that is %s becomes a listed job, which can be stopped', async ([way, start]) => {
      const { pursue, model, run, pane, home, terminal } = await openPane({ shell, files, settings })
      await run('export WORD=mine')
      const ready = way.includes('&') ? /background job/ : /listening/
      model.script(start, once(model, ready, command(`${NODE} fetch.js`)), once(model, /Exit code/, finish()))
      await pursue('Go')
      expect(model.toolResults().join()).toMatch(/mine[^]*Exit code: 0/)
      expect([pane.info.agentJobs, home.has('typed')]).toEqual([
        [{ id: 2, command: expect.stringContaining('server.js') }],
        false,
      ])

      await terminal.jobs.find(2).interrupt()
      expect([pane.info.agentJobs, isAlive(Number(home.read('pid')))]).toEqual([[], false])
    })

    test.skipIf(lacks('vim'))(
      'a full-screen program is noticed, and Stop ends it though it ignores Ctrl-C',
      async () => {
        const { pursue, model, assistant, run, terminal } = await openPane({
          shell,
          files: { f: 'in the file\n' },
          settings: { 'agent.quietSeconds': 600 },
        })
        model.script(command('vim -u NONE -n f'), say(gate().wait))
        const end = pursue('Go')
        await expect.poll(() => model.requests.length).toBe(2)
        expect(model.lastMessage()).toMatch(/in the file[^]*fills the screen/)
        assistant.stop()
        expect(await end).toEqual({ kind: 'stopped' })
        await expect.poll(() => terminal.tracker.isEditing, { timeout: 20_000 }).toBe(true)
        expect((await run('echo back')).output).toBe('back')
      },
    )
  })
}

describe('a command that goes on', () => {
  test('can be driven like a REPL, read from the screen, and interrupted', async () => {
    const { pursue, model, steps, state } = await openPane({ settings })
    model.script(
      command(`${NODE} -i`),
      once(model, />\n```\nIt is still running/, call('send_keys', { text: '6 * 7\n' })),
      once(model, /\n42\n/, command('echo no')),
      call('read_screen', {}),
      call('interrupt', {}),
      finish(),
    )
    await pursue('Go')
    const [refused, screen] = model.toolResults().slice(-3)
    expect([refused, screen]).toEqual([
      expect.stringContaining('is still running. Use wait'),
      expect.stringContaining('> 6 * 7\n42'),
    ])
    expect(steps().at(-2).kind).toBe('interrupted')
    await expect.poll(state).toBe('prompt')
  })

  test("has the job that it leaves after the goal listed, without what a job of the user's starts meanwhile", async () => {
    const { pursue, model, home, pane, run } = await openPane({ settings })
    await run(`(${until('now')}; perl -e 'setpgrp; exec @ARGV' sh -c 'echo $$ >mine; exec sleep 200'; true) &`)
    const cmd = `sh -c '${until('go')}'; sleep 100 &`
    model.script(command(cmd), finish())
    await pursue('Go')
    home.append('now', '')
    await expect.poll(() => home.read('mine')).toMatch(/\n/)
    home.append('go', '')
    await expect.poll(() => pane.info.agentJobs).toEqual([{ id: 2, command: cmd }])

    model.script(call('interrupt', {}), finish())
    await pursue('End it')
    expect([pane.info.agentJobs, isAlive(Number(home.read('mine')))]).toEqual([[], true])
  })

  test.skipIf(lacks('zsh'))('never has a job that the user typed ahead taken for its own', async () => {
    const { pursue, model, home, type, terminal, untilRunning } = await openPane({ shell: 'zsh', settings })
    model.script(command(`sh -c '${until('go')}'; sleep 100 &`), finish())
    await pursue('Go')
    await untilRunning()
    type('sleep 200 & echo $! >mine\r')
    home.append('go', '')
    await expect.poll(() => terminal.log.finished.map(({ by }) => by)).toEqual(['agent', 'user'])
    model.script(call('wait', { seconds: 20 }), finish())
    await pursue('Wait')
    await terminal.jobs.close()
    expect([model.lastMessage(), isAlive(Number(home.read('mine')))]).toEqual([
      expect.stringContaining('Exit code: 0'),
      true,
    ])
  })

  test('never has a job that the user started while it waited for its turn taken for its own', async () => {
    const { pursue, model, home, terminal, atPrompt, pane } = await openPane({ settings })
    const turn = gate()
    const usersTurn = terminal.input.lease(async (write) => {
      await turn.wait()
      const { promptId } = terminal.tracker
      write('sleep 200 & echo $! >mine\r')
      await atPrompt(promptId)
    })
    const lease = vi.spyOn(terminal.input, 'lease')
    model.script(command('sleep 100 &'), finish())
    const goal = pursue('Go')
    await expect.poll(() => lease).toHaveBeenCalled()
    turn.open()
    await Promise.all([usersTurn, goal])
    await expect.poll(() => pane.info.agentJobs).toHaveLength(1)
    await terminal.jobs.close()
    expect(isAlive(Number(home.read('mine')))).toBe(true)
  })

  test('never has a program that a key of the user opened taken for its job', async () => {
    const { pursue, model, home, type, terminal, pane, untilRunning } = await openPane({
      settings,
      rc: String.raw`bind -x '"\C-t": sh -c "echo \$\$ >mine; exec sleep 200"'`,
    })
    model.script(command(`sh -c '${until('go')}'; sleep 100 &`), finish())
    await pursue('Go')
    await untilRunning()
    type('\x14')
    home.append('go', '')
    await expect.poll(() => home.read('mine')).toMatch(/\n/)
    await expect.poll(() => pane.info.agentJobs).toHaveLength(1)
    await terminal.jobs.close()
    expect(isAlive(Number(home.read('mine')))).toBe(true)
  })

  test('has its job listed in a local shell that was enabled by hand', async () => {
    const { pursue, model, type, terminal, screen, state, pane } = await openPane({ settings })
    type('clear; command bash\r')
    await expect.poll(() => [state(), screen()]).toEqual(['unintegrated', '$'])
    await enableIntegration(terminal)
    model.script(command('sleep 100 &'), finish())
    await pursue('Go')
    await expect.poll(() => pane.info.agentJobs).toMatchObject([{ command: 'sleep 100 &' }])
  })

  test.for([
    ['a build, whose exit code would be lost', `sh -c 'echo listening; exec sleep 100'`],
    ['a list, whose rest would run early', `${NODE} server.js; touch early`],
    ['a function that hides a list', 'ship'],
  ])('is not moved to the background if it is %s', async ([, cmd]) => {
    const { pursue, model, home } = await openPane({
      settings,
      files,
      rc: `ship() { ${NODE} server.js; touch early; }`,
    })
    model.script(command(cmd), once(model, /listening/, command('true')), finish())
    await pursue('Go')
    expect([model.lastMessage(), home.has('early')]).toEqual([expect.stringContaining('is still running. Use'), false])
  })

  test('in the background, keeps what it starts with &, and is ended if it wants a password', async () => {
    const { pursue, model, pane } = await openPane()
    const background = (cmd) => call('command', { cmd, background: true })
    model.script(background('sleep 100 & echo "pid $!"'), background('read -s word'), once(model, /password/, finish()))
    await pursue('Go')
    expect(pane.info.agentJobs.map((job) => job.command)).toEqual(['sleep 100 & echo "pid $!"'])
  })

  test("keys approved after it has ended never reach the user's prompt", async () => {
    const { pursue, model, waitForActivity, decide, home, atPrompt, screen } = await openPane({ settings })
    model.script(command(`sh -c '${until('go')}'`), call('send_keys', { text: 'touch no\n' }), finish())
    const end = pursue('Go', 'always')
    await decide({ kind: 'run' })
    await waitForActivity('approving')
    home.append('go', '')
    await atPrompt(1)
    await decide({ kind: 'run' })
    await end
    expect([model.lastMessage(), screen()]).toEqual([
      expect.stringContaining('No command of yours is running'),
      expect.not.stringContaining('touch'),
    ])
  })

  test('a background job that fails gives its status, and closing the pane ends the others', async () => {
    const { pursue, model, workspace, home } = await openPane({ files })
    const background = (cmd) => call('command', { cmd, background: true })
    model.script(
      background('echo oops; exit 9'),
      once(model, /Exit code/, background(`${NODE} server.js &`)),
      once(model, /listening/, finish()),
    )
    await pursue('Go')
    expect(model.toolResults().join()).toMatch(/oops[^]*Exit code: 9/)
    expect(workspace.workInProgress()).toContain('server.js')
    await workspace.close()
    expect(isAlive(Number(home.read('pid')))).toBe(false)
  })
})
