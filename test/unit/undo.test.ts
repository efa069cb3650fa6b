import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { markBase } from '../../main/checkpoints/clone-changes'
import { MEGABYTE } from '../../main/checkpoints/limits'
import { userGit } from '../../main/git/run'
import { createHome } from '../support/home'
import { lacks } from '../support/machine'
import { choosing, hostOf, openProject } from '../support/snapshots'
import { COMMIT_ALL } from '../support/tree'

function newHome() {
  const home = createHome()
  onTestFinished(home.remove)
  return home
}

async function begun(script, options) {
  const home = newHome()
  const project = openProject(home, script, options)
  return { ...project, home, start: project.tree(), recording: await project.begin() }
}

const summary = ({ files }) => files.map(({ status, path }) => `${status} ${path}`)
const lines = (...changed) =>
  `${['1', '2', '3', '4', '5', '6', '7', '8', '9'].map((line, index) => changed[index] ?? line).join('\n')}\n`

describe.skipIf(lacks('git'))('undo', () => {
  test('one file, a renamed file under both names, and one step are each undone alone, and redone in turn', async () => {
    const { step, undo, redo, tree, changes } = await begun('seq 9 > old; echo a > a')
    await step('mkdir d; mv old d/new; echo b > a')
    const second = await step('echo c > c')
    const end = tree()
    expect(summary(await changes())).toEqual(['modified a', 'added c', 'renamed d/new'])

    await undo({ fileId: 'd/new' })
    expect(tree()).toEqual({ old: `644 ${lines()}`, a: '644 b\n', c: '644 c\n' })
    await undo({ stepId: second })
    expect(summary(await changes())).toEqual(['modified a'])
    await redo()
    await redo()
    expect(tree()).toEqual(end)
    await expect(redo()).rejects.toThrow('There is nothing to redo.')
  })

  test('a file that the user changed since is left, merged or overwritten as they choose, and redo has their version', async () => {
    const { step, run, preview, undo, redo, tree, changes } = await begun('seq 9 > f')
    await step('sed -i 1s/1/agent/ f')
    run('sed -i 9s/9/mine/ f')
    const end = tree()
    expect(await undo()).toMatchObject({ restored: 0, left: [{ path: 'f' }] })
    expect(tree()).toEqual(end)

    await undo({}, choosing('merge', await preview()))
    expect(tree().f).toBe(`644 ${lines().replace('9', 'mine')}`)
    await redo()
    await undo({}, choosing('overwrite', await preview()))
    expect(tree().f).toBe(`644 ${lines()}`)
    await redo()
    expect(tree()).toEqual(end)

    await step('sed -i 5s/5/again/ f')
    const { lines: diff } = await (await changes()).read('f')
    expect(diff.filter((line) => /^[+-]/.test(line))).toEqual(['-1', '+agent', '-5', '+again'])
  })

  test('undoing an early step and then the goal leaves no file that was only on its way', async () => {
    const { step, undo, tree, start } = await begun('seq 9 > draft')
    const first = await step('mv draft final')
    await step('echo more >> final')
    await step('mv final last')
    await undo({ stepId: first })
    await undo()
    expect(tree()).toEqual(start)
  })

  test('steps are undone in their order, though the clock was put back between them', async () => {
    const { step, undo, tree, start } = await begun('echo 0 > f')
    await step('echo 1 > f')
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 30_000, shouldAdvanceTime: true })
    onTestFinished(() => void vi.useRealTimers())
    await step('echo 2 > f')
    await undo()
    expect(tree()).toEqual(start)
  })

  test('a choice does not hold for a file that changed after the preview', async () => {
    const { step, run, preview, undo, tree } = await begun('echo a > f')
    await step('echo b > f')
    run('echo mine > f')
    const choices = choosing('overwrite', await preview())
    run('echo "mine, and more" > f')
    expect((await undo({}, choices)).left).toHaveLength(1)
    expect(tree().f).toBe('644 mine, and more\n')
  })

  test('a change of permissions, or of content that keeps the size and the time, is seen at once', async () => {
    const { step, undo, tree, start, changes } = await begun('echo a > a; echo b > b; touch -t 202001010000 a b')
    await step('chmod 600 a; echo x > b; touch -t 202001010000 b')
    expect((await changes()).files).toMatchObject([
      { path: 'a', remark: 'mode 644 → 600' },
      { path: 'b', added: 1 },
    ])
    await undo()
    expect(tree()).toEqual(start)
  })

  test('a project that was deleted whole comes back', async () => {
    const { step, undo, tree, start } = await begun('mkdir -m 700 d empty; echo a > d/a')
    await step('rm -rf "$PWD"')
    await undo()
    expect(tree()).toEqual(start)
  })

  test('nothing is written through a link that has taken the place of a folder', async () => {
    const { step, run, undo, home } = await begun('mkdir d ../elsewhere; echo a > d/a')
    await step('rm -r d')
    run('ln -s ../elsewhere d')
    expect((await undo()).left.map(({ path }) => path)).toContain('d/a')
    expect(fs.readdirSync(home.at('elsewhere'))).toEqual([])
  })
})

describe.skipIf(lacks('git'))('what is not covered', () => {
  const MIXED = `printf '.env\\nlogs/\\n' > .gitignore; echo key > .env; mkdir logs; echo old > logs/a; echo kept > logs/tracked
    git init -q; git add -f logs/tracked; ${COMMIT_ALL}; head -c 2000000 /dev/zero > big; git init -q nested; echo n > nested/n`

  test('is said when the goal begins, and again in the preview if the goal deleted it', async () => {
    const { recording, step, preview, undo, tree } = await begun(MIXED)
    expect(recording.gaps).toBe(
      'Undo does not cover ignored files (.env, logs/a), files over 1 MB (big), or nested repositories (nested/).',
    )
    await step('rm .env big logs/tracked; mkdir node_modules; echo x > node_modules/x')
    expect((await preview()).notes).toEqual([
      'Deleted, and not covered, so undo cannot bring it back: .env, big.',
      'New, and not covered, so undo leaves it: node_modules/.',
    ])
    await undo()
    expect(tree()['logs/tracked']).toBe('644 kept\n')
  })

  test('is never deleted when it comes into view, or is moved in', async () => {
    const { step, undo, tree } = await begun(
      `${MIXED}; echo only > ../photo; mkdir cache; echo c > cache/c; echo cache >> .gitignore`,
    )
    await step(
      'rm -rf .gitignore nested/.git; truncate -s 1 big; sed -i s/c/d/ cache/c; mv ../photo .; echo new > made',
    )
    const { left } = await undo()
    expect(left.map(({ path }) => path)).toEqual(['cache/c', 'nested/n', 'photo'])
    expect(Object.keys(tree()).sort()).toEqual(
      '.env .gitignore big cache cache/c logs logs/a logs/tracked nested nested/n photo'.split(' '),
    )
  })

  test('is not lost with a file that the step made out of it', async () => {
    const { step, undo, tree } = await begun(`${MIXED}; mkdir node_modules; touch node_modules/x`)
    await step('gzip big')
    await step('rm -r node_modules; touch lock')
    expect((await undo()).left.map(({ path }) => path)).toEqual(['big.gz'])
    expect(Object.keys(tree()).filter((name) => /^(big|lock)/.test(name))).toEqual(['big.gz'])
  })

  test('a project past the limit is refused, and a flood during a goal costs no cover', async () => {
    const limits = { totalBytes: 2 * MEGABYTE }
    const flood = 'for n in 1 2 3; do head -c 500000 /dev/urandom > $n; done'
    await expect(begun(flood, limits)).rejects.toThrow('The project holds over 1 MB')
    const { step, undo, tree } = await begun('echo a > a', limits)
    await step(`echo b > a; ${flood}`)
    await undo()
    expect([tree().a, Object.keys(tree())]).toEqual(['644 a\n', ['1', '2', '3', 'a']])
  })
})

describe.skipIf(lacks('git'))('the store', () => {
  test('drops the oldest goals of any project to fit its limit, and the newest can still be undone', async () => {
    const home = newHome()
    const noise = 'head -c 900000 /dev/urandom > f'
    const [old, current] = ['old', 'current'].map((name) =>
      openProject(home, noise, { name, totalBytes: 3 * MEGABYTE }),
    )
    let start
    for (const project of [old, current, current, current, current]) {
      start = project.tree()
      const recording = await project.begin()
      await project.step(noise)
      await recording.end()
      await project.checkpoints.prune(project.store)
    }
    expect(fs.existsSync(old.store.shadow.folder)).toBe(false)
    expect(await current.store.shadow.measureBytes()).toBeLessThan(3 * MEGABYTE)
    await current.undo()
    expect(current.tree()).toEqual(start)
  })

  test.for(['a goal that is between two steps', 'a clone that is over the limit'])(
    'takes nothing from a project on account of %s',
    async (cause) => {
      const home = newHome()
      const kept = openProject(home, '', { name: 'kept', totalBytes: MEGABYTE / 2 })
      const large = openProject(home, 'head -c 900000 /dev/urandom > f')
      const recording = await kept.begin()
      await kept.step('echo f > f')
      if (cause.includes('clone')) {
        await recording.end()
        await markBase(large.store, userGit(large.root, hostOf(home)))
      }
      await (await large.begin()).end()
      await kept.checkpoints.prune(large.store)
      await kept.undo()
      expect(kept.tree()).toEqual({})
    },
  )

  test("forgets a deleted conversation's files, and keeps another's", async () => {
    const { step, run, begin, checkpoints, store, undo, tree } = await begun('')
    await step('echo private > f')
    const blob = run('git hash-object f').trim()
    run('rm f')
    await begin('other')
    await step('echo g > g')
    await checkpoints.forgetConversation('talk')
    await expect(store.shadow.readBlob(blob)).rejects.toThrow()
    await undo()
    expect(tree()).toEqual({})
  })

  test('gets over the locks of a killed process and a damaged index', async () => {
    const { step, run, store, undo, tree, start } = await begun('echo a > a')
    await step('echo b > a')
    const { folder, indexFile } = store.shadow
    fs.symlinkSync(run('echo $$').trim(), `${folder}.lock`)
    fs.writeFileSync(`${indexFile}.lock`, '')
    fs.writeFileSync(indexFile, 'x'.repeat(100))
    await step('echo c > a')
    run(`rm ${folder}/sharedindex.*`)
    await undo()
    expect(tree()).toEqual(start)
  })

  test.each([
    ['{"version":2}', 'was written by a newer Pilotfish'],
    ['{"version":1,', 'is damaged'],
  ])('never overwrites the journal %s', async (text, complaint) => {
    const { store, begin } = await begun('')
    const file = path.join(store.shadow.folder, 'journal.json')
    fs.writeFileSync(file, text)
    await expect(begin()).rejects.toThrow(complaint)
    expect(fs.readFileSync(file, 'utf8')).toBe(text)
  })
})
