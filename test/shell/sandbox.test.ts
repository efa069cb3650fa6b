import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createClone } from '../../main/sandbox/clone'
import { findSandbox } from '../../main/sandbox/sandbox'
import { CommandRunner } from '../../main/terminal/command-runner'
import { Pane } from '../../main/workspace/pane'
import { isAlive } from '../support/home'
import { lacks, NEEDS } from '../support/machine'
import { call, command, finish } from '../support/model-server'
import { drive, openWorkspace } from '../support/pane'

const NODE = process.execPath

const PROJECT = {
  'project/notes': 'mine\n',
  'project/node_modules/left-pad/index.js': 'borrowed\n',
  'project/server.js': `const server = require('net').createServer((socket) => socket.end(process.env.WORD ?? 'served'))
    server.listen(0, '127.0.0.1', () => require('fs').writeFileSync('port', String(server.address().port)))`,
  'project/dial.js': `const to = process.argv[2]
    require('net').connect(to.startsWith('/') ? { path: to } : { host: '127.0.0.1', port: to })
      .on('data', (data) => console.log(String(data))).on('error', () => console.log('unreachable'))`,
}

/** Start-up files that write to the home folder, as most do. */
const WRITES_HOME = {
  bash: "shopt -s histappend; PROMPT_COMMAND='history -a'",
  zsh: 'HISTFILE=~/.zsh_history SAVEHIST=100; setopt share_history; autoload -U compinit; compinit -u',
  fish: 'set -U visits (random)',
}

async function openConfined({ shell = 'bash', hasNetwork = false, files = {}, prepare, ...options } = {}) {
  const context = await openWorkspace({ shell, files: { ...PROJECT, ...files }, ...options })
  const { home, host, workspace } = context
  await prepare?.(home)
  const project = home.at('project')
  const clone = await createClone({ project, cwd: project, goal: 'Try', hasNetwork }, host)
  const sandbox = await findSandbox(host)
  const bounds = { writable: clone.folder, hasNetwork }
  const pane = new Pane(workspace.services, { cols: 120, rows: 40 })
  onTestFinished(() => pane.close())
  pane.launch({ program: NEEDS[shell].found, cwd: clone.startFolder, confinement: sandbox.confine(bounds) })
  const driver = drive({ pane: () => pane }, {})
  await driver.atPrompt()
  const inClone = (name) => path.join(clone.folder, name)
  const output = async (line) => (await driver.run(line)).output.trim()
  return { ...context, ...driver, clone, sandbox, bounds, inClone, output }
}

async function serve(...address) {
  const server = net.createServer((socket) => socket.end('reached')).listen(...address)
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  return server.address()
}

/** The host's ids of a process and of all below it. */
function family(pid) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
  return [pid, ...children.flatMap(family)]
}

for (const shell of ['bash', 'zsh', 'fish']) {
  describe.skipIf(lacks('sandbox', 'git', shell))(`a confined ${shell}`, () => {
    test('has marks, job control, passwords and Stop, and is quiet about its read-only home', async () => {
      const { run, screen, type, terminal, atPrompt, pane, model, pursue, waitForActivity, assistant, inClone } =
        await openConfined({ shell, rc: WRITES_HOME[shell], files: { '.zsh_history': 'ls\n' } })
      expect(await run('sh -c "exit 3"')).toMatchObject({ end: { exitCode: 3 } })
      await run('echo hello')
      expect(screen().trim()).toBe('$ sh -c "exit 3"\n$ echo hello\nhello\n$')

      const { promptId } = terminal.tracker
      type(`sh -c 'echo wait""ing; exec sleep 600'\r`)
      await expect.poll(screen).toContain('waiting')
      type('\x1a')
      await atPrompt(promptId)
      expect(pane.info.jobs).toBe(1)

      model.script(
        command(`bash -c 'read -s -p "Word: " word; echo "$word" > got'`),
        command(`sh -c 'echo sleep""ing; exec sleep 600'; touch after`),
      )
      const end = pursue('Go')
      await waitForActivity('password')
      type('hunter2\r')
      await expect.poll(screen).toContain('sleeping')
      assistant.stop()
      await end
      await run('true')
      expect([fs.readFileSync(inClone('got'), 'utf8'), fs.existsSync(inClone('after'))]).toEqual(['hunter2\n', false])
    })

    test('reaches its own background job, which is confined, and everything ends with the tab', async () => {
      const { run, output, model, pursue, pane, terminal, home, inClone } = await openConfined({ shell })
      await run('export WORD=mine')
      const server = `touch ${home.at('project/escaped')}; ${NODE} server.js`
      model.script(call('command', { cmd: server, background: true }), finish())
      await pursue('Go')
      await expect.poll(() => fs.readFileSync(inClone('port'), 'utf8')).toMatch(/^\d+$/)
      expect(await output(`sh -c '${NODE} dial.js $(cat port)'`)).toBe('mine')
      expect([pane.info.agentJobs.length, home.has('project/escaped')]).toEqual([1, false])

      await terminal.jobs.running[0].interrupt()
      expect(pane.info.agentJobs).toEqual([])
      expect(await output(`sh -c '${NODE} dial.js $(cat port)'`)).toContain('unreachable')

      await run('setsid -f sleep 600')
      const first = /PPid:\s+(\d+)/.exec(fs.readFileSync(`/proc/${terminal.shell.pid}/status`, 'utf8'))[1]
      const processes = family(first)
      expect(processes.length).toBeGreaterThanOrEqual(3)
      await pane.close()
      await expect.poll(() => processes.filter(isAlive)).toEqual([])
    })
  })
}

describe.skipIf(lacks('sandbox', 'git'))('an isolated goal', () => {
  test("does not take a command of the user's for its background job", async () => {
    const { model, pursue, type, terminal, inClone, atPrompt } = await openConfined()
    const start = CommandRunner.prototype.start
    // The user's command is running by the time that the agent looks at what its own has left.
    const slowStart = vi.spyOn(CommandRunner.prototype, 'start').mockImplementationOnce(async function (...args) {
      const { promptId } = terminal.tracker
      const running = await start.apply(this, args)
      await atPrompt(promptId)
      terminal.input.stopSettingAside()
      type(`sh -c 'touch begun; until [ -e go ]; do sleep 0.05; done'\r`)
      await expect.poll(() => fs.existsSync(inClone('begun'))).toBe(true)
      return running
    })
    onTestFinished(() => slowStart.mockRestore())
    model.script(call('command', { cmd: 'sleep 100', background: true }), finish())
    await pursue('Go')
    await terminal.jobs.close()
    fs.writeFileSync(inClone('go'), '')
    await expect.poll(() => terminal.log.finished.at(-1)).toMatchObject({ by: 'user', end: { exitCode: 0 } })
    expect(model.lastMessage()).toContain('cannot be followed')
  })

  test('cannot write outside its clone', async () => {
    const { model, pursue, steps, home, clone, inClone, output } = await openConfined()
    const notes = home.at('project/notes')
    const attempts = [
      `echo theirs > ${notes}`,
      'touch ~/new',
      'touch ../new',
      `ln -s ${notes} soft && echo theirs > soft`,
      `ln ${notes} hard && echo theirs > hard`,
      'echo theirs > node_modules/left-pad/index.js',
    ]
    model.script(...[...attempts, 'echo ours > notes && touch /tmp/scratch'].map((line) => command(line)), finish())
    await pursue('Go')
    const ran = steps().filter(({ kind }) => kind === 'ran')
    expect(ran.map(({ exitCode }) => exitCode === 0)).toEqual([...attempts.map(() => false), true])
    expect([home.read('project/notes'), fs.readFileSync(inClone('notes'), 'utf8')]).toEqual(['mine\n', 'ours\n'])
    expect([home.has('new'), fs.readdirSync(path.dirname(clone.folder))]).toEqual([false, ['project']])
    expect(await output('cat node_modules/left-pad/index.js')).toBe('borrowed')
    expect(await output('grep -c "^Cap.*:.0*$" /proc/self/status')).toBe('5')
  })

  test('sees no credentials, and the file tools are told the same', async () => {
    const decoys = ['.ssh/id_ed25519', '.netrc', '.config/gh/hosts.yml', '.cargo/credentials.toml', '.bash_history']
    const linked = ['dots/aws/credentials', 'dots/npmrc', 'dots/kube']
    const { output, home, host, sandbox, bounds, inClone } = await openConfined({
      files: Object.fromEntries([...decoys, ...linked].map((name) => [name, 'decoy\n'])),
      env: { DEPLOY_TOKEN: 'decoy', SSH_AUTH_SOCK: '/decoy', DATABASE_URL: 'postgres://me:decoy9x@db/x', MOOD: 'fine' },
      prepare({ at }) {
        fs.symlinkSync('dots/aws', at('.aws'))
        fs.symlinkSync('dots/npmrc', at('.npmrc'))
        fs.symlinkSync('/dev/null', at('.zsh_history'))
        fs.mkdirSync(at('.kube'))
        fs.symlinkSync('../dots/kube', at('.kube/config'))
      },
    })
    // One comes after the start, and one is replaced as editors do it.
    home.append('.git-credentials', 'decoy\n')
    home.append('next', 'decoy\n')
    fs.renameSync(home.at('next'), home.at('.netrc'))
    const ours = path.join(host.env.PILOTFISH_HOME, 'decoy')
    fs.writeFileSync(ours, 'decoy\n')

    const hidden = [...[...decoys, ...linked, '.git-credentials'].map(home.at), ours]
    const shown = [home.at('.bashrc'), home.at('project/notes'), inClone('notes'), '/etc/passwd']
    const files = [...hidden, ...shown]
    fs.writeFileSync(inClone('list'), `${files.join('\n')}\n`)
    const read = await output('while read -r f; do grep -qs . "$f" && echo "$f"; done < list')
    expect(read.split('\n')).toEqual(shown)
    expect(files.filter((file) => sandbox.mayRead(file, bounds))).toEqual(shown)
    expect(files.filter((file) => sandbox.mayWrite(file, bounds))).toEqual([inClone('notes')])
    const elsewhere = [
      '/proc/self/environ',
      '/sys/kernel',
      '/dev/zero',
      '/tmp/other',
      '/run/other',
      inClone('../other'),
    ]
    expect(elsewhere.filter((file) => sandbox.mayRead(file, bounds))).toEqual([])
    expect(await output('env | grep -e decoy -e ^MOOD')).toBe('MOOD=fine')
  })

  test.for([
    [false, 'unreachable'],
    [true, 'reached'],
  ])('with network %s, finds a server outside %s, and Unix sockets never', async ([hasNetwork, expected]) => {
    const { port } = await serve(0, '127.0.0.1')
    const sockets = []
    const { output } = await openConfined({
      hasNetwork,
      async prepare({ at, env }) {
        sockets.push(await serve(at('.config/service.sock')), await serve(path.join(env.TMPDIR, 'service.sock')))
      },
    })
    expect(await output(`${NODE} dial.js ${port}`)).toBe(expected)
    for (const socket of sockets) expect(await output(`${NODE} dial.js ${socket}`)).toBe('unreachable')
  })

  test('has a server that it left in front moved to the background', async () => {
    const { model, pursue, pane, inClone } = await openConfined({ settings: { 'agent.quietSeconds': 0.3 } })
    const onceListening = async (response) => {
      await expect.poll(() => fs.readFileSync(inClone('port'), 'utf8')).toMatch(/^\d+$/)
      await command(`${NODE} dial.js $(cat port)`)(response)
    }
    model.script(command(`${NODE} server.js`), onceListening, finish())
    await pursue('Go')
    expect(pane.info.agentJobs).toEqual([{ id: 1, command: `${NODE} server.js` }])
  })

  test('cannot lead Pilotfish out through the mailbox, or hold it up there', async () => {
    const { terminal, home } = await openConfined()
    const { mailbox } = terminal.shell
    const letter = path.join(mailbox.folder, 'run')
    for (const plant of [
      () => fs.symlinkSync(home.at('project/notes'), letter),
      () => execFileSync('mkfifo', [letter]),
    ]) {
      plant()
      expect(mailbox.take('run')).toBe('')
      plant()
      mailbox.put('run', 'ours')
      expect([mailbox.take('run'), home.read('project/notes')]).toEqual(['ours', 'mine\n'])
    }
  })
})
