import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CLI, startCli } from '../support/cli'
import { createHome } from '../support/home'
import { lacks, NEEDS } from '../support/machine'
import { command, finish, startModelServer } from '../support/model-server'
import { COMMIT_ALL, readTree, runScript } from '../support/tree'

async function setUp(script) {
  const home = createHome({ 'project/sub/.keep': '' })
  const model = await startModelServer()
  const root = home.at('project')
  const env = { ...home.env, ...model.env }
  const started = []
  onTestFinished(async () => {
    for (const cli of started) await cli.stop()
    await model.close()
    home.remove()
  })
  const sh = (text) => runScript(text, root, home)
  sh(script)
  const start = (...args) => {
    started.push(startCli(args, { env, cwd: root }))
    return started.at(-1)
  }
  const pursue = (cmd, ...flags) => {
    model.script(command(cmd), finish())
    return start('goal', '--auto', ...flags, 'Change things').done
  }
  return {
    home,
    model,
    root,
    env,
    sh,
    start,
    pursue,
    cli: (...args) => start(...args).done,
    tree: () => readTree(root),
  }
}

describe.skipIf(lacks('git'))('pilotfish diff and undo', () => {
  test('act on the last goal from any folder of the project, and never overwrite unasked', async () => {
    const { cli, pursue, sh, tree, home } = await setUp('seq 9 > a; echo b > b')
    expect(await cli('diff')).toMatchObject({ status: 2, stderr: expect.stringContaining('No goal has snapshots') })
    const start = tree()
    await pursue("sed -i 1s/1/agent/ a; rm b; printf '\\0' > sub/c")
    const end = tree()
    home.append('patch', (await cli('diff', '--cwd', 'sub')).stdout)
    sh('git apply --reverse --check ../patch')

    expect(await cli('undo')).toMatchObject({ status: 2, stderr: expect.stringContaining('Add --yes') })
    expect(tree()).toEqual(end)
    sh('echo mine >> a')
    expect(await cli('undo', '--yes')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--merge or --overwrite'),
    })
    expect(tree()).toEqual({ ...start, a: `${end.a}mine\n` })
    expect((await cli('undo', '--yes', '--merge')).status).toBe(0)
    expect(tree()).toEqual({ ...start, a: `${start.a}mine\n` })
    expect((await cli('undo', '--yes', '--redo')).status).toBe(0)
    expect(tree().a).toBe(`${end.a}mine\n`)
  })

  test('after a kill during a step, its changes are offered, though not taken for certain', async () => {
    const { cli, start, model, home, tree } = await setUp('echo a > a')
    const before = tree()
    model.script(command('echo b > a; touch ../began; read'))
    const goal = start('goal', '--auto', 'Change')
    await expect.poll(() => home.has('began')).toBe(true)
    expect((await cli('undo', '--yes')).stderr).toContain('still at work')
    goal.child.kill('SIGKILL')
    await goal.done
    expect(await cli('undo', '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining('may be yours') })
    await cli('undo', '--yes', '--overwrite')
    expect(tree()).toEqual(before)
  })

  test('a kill during an undo leaves every file whole, and the undo can be finished', async () => {
    const { cli, start, pursue, tree, root } = await setUp('for n in $(seq 100 400); do seq 2000 > $n; done')
    const before = tree()
    await pursue('for n in [0-9]*; do echo agent >> $n; done')
    const after = tree()
    const undoing = start('undo', '--yes')
    const watcher = fs.watch(root, (_, name) => name === '110' && undoing.child.kill('SIGKILL'))
    await undoing.done
    watcher.close()
    const between = tree()
    for (const name of Object.keys(before)) expect([before[name], after[name]]).toContain(between[name])
    expect((await cli('undo', '--yes')).status).toBe(0)
    expect(tree()).toEqual(before)
  })

  // The sandbox's program is only a way to get a small disk without privileges.
  test.skipIf(lacks('sandbox') || process.platform !== 'linux')('a full disk leaves every file whole', async () => {
    const { home, root, env, model } = await setUp('')
    model.script(command('echo short > big; mv kept moved'), finish(), command('touch unsaved'), finish())
    const fill = (folder) => `cat /dev/zero > ${folder}/.DS_Store 2>/dev/null`
    const script = `pilotfish() { "$0" "$CLI" "$@"; }
      seq 50000 > big; echo kept > kept; cp big ~/original; pilotfish goal --auto Change > /dev/null
      ${fill('.')}; pilotfish undo --yes 2>&1 >/dev/null; cat big moved; rm .DS_Store
      pilotfish undo --yes >/dev/null; cmp big ~/original && ls
      ${fill('$PILOTFISH_HOME')}; echo new > new; pilotfish goal --auto Again 2>&1 | grep -o 'Undo is off here'`
    const disks = [root, env.PILOTFISH_HOME].flatMap((folder) => ['--size', String(2 ** 21), '--tmpfs', folder])
    const args = ['--dev-bind', '/', '/', ...disks, '--chdir', root, 'bash', '-c', script, process.execPath]
    const { stdout } = await promisify(execFile)(NEEDS.sandbox.found, args, { env: { ...env, CLI }, cwd: home.folder })
    expect(stdout.split('\n')).toEqual([
      'Left as it is: big. The disk is full.',
      'Left as it is: kept. The disk is full.',
      'Left as it is: moved. It stays, since another file could not be put back.',
      ...['short', 'kept', 'big', 'kept', 'Undo is off here', ''],
    ])
  })
})

test.skipIf(lacks('git', 'sandbox'))(
  'goal --isolated leaves the project alone until its clone is applied',
  async () => {
    const { cli, pursue, tree, root } = await setUp(`echo a > a; ${COMMIT_ALL}`)
    const start = tree()
    const { status, stdout } = await pursue(`echo b > a; touch ${root}/escaped`, '--isolated', '--json')
    const { type, id } = JSON.parse(stdout.split('\n')[0])
    expect([status, type, tree()]).toEqual([0, 'clone', start])
    expect((await cli('clones', 'diff', id)).stdout).toContain('-a\n+b\n')
    expect((await cli('clones', 'apply', id, '--yes')).status).toBe(0)
    expect([tree().a, (await cli('clones')).stdout]).toEqual(['644 b\n', ''])

    const scaffolded = await pursue('echo c > a; git init -q app; touch app/work', '--isolated', '--then', 'apply')
    expect(scaffolded.stdout).toMatch(/Only in the clone.*app\/\. So it stays/)
    expect((await cli('clones')).stdout).toContain('Change things')
    expect(tree().a).toBe('644 c\n')
    await cli('undo', '--yes')
    expect(tree().a).toBe('644 b\n')
    await cli('undo', '--yes', '--back', '1')
    expect(tree()).toEqual(start)
  },
)

describe.skipIf(lacks('git', 'sandbox'))('a clone outlives its ending', () => {
  const HUGE = 'mkdir only; truncate -s 11M huge only/huge'
  test.for([
    ['a huge file was edited', HUGE, 'echo x >> huge; echo x >> only/huge', 'apply', /own: huge, only\/huge\. So/],
    ['a file outgrew its cover', 'echo g > grown', 'truncate -s 101M grown', 'apply', /own: grown\. So/],
    ['git left a file out', 'echo notes > .git/info/exclude', 'touch notes', 'keep', /Not on the branch.*: notes\. So/],
    ['its branches cannot be listed', '', 'git checkout -q --orphan other', 'apply', /could not be checked\. So/],
  ])('where %s', async ([, before, change, ending, said]) => {
    const { cli, pursue, root } = await setUp(`echo a > a; ${COMMIT_ALL}; ${before}`)
    const names = fs.readdirSync(root)
    expect((await pursue(`echo b > a; ${change}`, '--isolated', '--then', ending)).stdout).toMatch(said)
    expect(fs.readdirSync(root)).toEqual(names)
    expect((await cli('clones')).stdout).toContain('Change things')
  })

  test('but not for a huge file that it left alone', async () => {
    const { cli, pursue } = await setUp(`echo a > a; ${HUGE}; ${COMMIT_ALL}`)
    await pursue('echo b > a; cat huge > /dev/null', '--isolated', '--then', 'keep')
    expect((await cli('clones')).stdout).toBe('')
  })
})

test.skipIf(lacks('git', 'sandbox'))(
  "an isolated goal in a worktree cannot read its repository's settings",
  async () => {
    const { sh, pursue, model, home } = await setUp('rm -r sub')
    sh(`mkdir ../origin; cd ../origin; echo a > a; ${COMMIT_ALL}; git config a.b decoy; git worktree add -q ../project`)
    await pursue(`cat ${home.at('origin/a')} ${home.at('origin/.git/config')}`, '--isolated', '--then', 'discard')
    expect(model.toolResults()[0]).toMatch(/^a$[^]*config: No such file/m)
  },
)

test.skipIf(lacks('git', 'sandbox') || process.platform !== 'linux')(
  "an isolated goal shares the computer's network only with --network",
  async () => {
    const { pursue, model } = await setUp('')
    const networkOf = async (...flags) => {
      await pursue('readlink /proc/self/ns/net', '--isolated', '--then', 'discard', ...flags)
      const [network] = model
        .toolResults()
        .at(-1)
        .match(/net:\[\d+]/)
      return network
    }
    const outside = fs.readlinkSync('/proc/self/ns/net')
    expect(await networkOf()).not.toBe(outside)
    expect(await networkOf('--network')).toBe(outside)
  },
)

test.skipIf(lacks('git', 'sandbox'))('--then keep needs a repository, and no change is no failure', async () => {
  const { cli, sh, pursue, model } = await setUp('')
  const refused = await cli('goal', '--isolated', '--then', 'keep', 'Go')
  expect([refused.status, refused.stderr, model.requests]).toEqual([2, expect.stringContaining('not a git'), []])
  sh(COMMIT_ALL)
  expect((await pursue('true', '--isolated', '--then', 'keep')).status).toBe(0)
  expect((await cli('clones')).stdout).toBe('')
})

test.skipIf(lacks('git', 'sandbox'))('a clone cannot be ended from elsewhere while its goal runs', async () => {
  const { cli, start, model } = await setUp('')
  model.script(command('sleep 600'))
  const { printed } = start('goal', '--auto', '--isolated', '--json', 'Wait')
  await expect.poll(() => printed.stdout).toContain('sleep 600')
  const { id } = JSON.parse(printed.stdout.split('\n')[0])
  expect(await cli('clones', 'discard', id)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another Pilotfish'),
  })
})
