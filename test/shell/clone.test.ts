import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createClone, discardClone } from '../../main/sandbox/clone'
import { listClones } from '../../main/sandbox/clone-record'
import { confinedGit } from '../../main/sandbox/confined-git'
import { keepBranch } from '../../main/sandbox/keep-branch'
import { findSandbox } from '../../main/sandbox/sandbox'
import { createHome } from '../support/home'
import { APP_ROOT, lacks } from '../support/machine'

const COMMIT = 'git add -A && git -c user.name=Ann -c user.email=ann@example.com commit -qm'
const REPOSITORY = `git init -qb main; echo one > a; echo two > b; mkdir src; echo c > src/c; ${COMMIT} first`

function setUp(script) {
  const home = createHome({ 'project/.gitignore': 'node_modules/\n*.log\n' })
  onTestFinished(home.remove)
  const host = { appRoot: APP_ROOT, env: home.env, home: home.folder, platform: process.platform }
  const project = home.at('project')
  const sh = (line, cwd = project) =>
    execFileSync('bash', ['-ec', line], { cwd, env: home.env, encoding: 'latin1', stdio: 'pipe' }).trim()
  sh(script)
  const clone = (request) =>
    createClone({ project, cwd: project, goal: 'Mend the café', hasNetwork: false, ...request }, host)
  const keep = async (made) => keepBranch(made, await findSandbox(host), host)
  return { home, host, project, sh, clone, keep }
}

/** Every file and link with its mode and contents, whatever its name. */
const fingerprint = (skip = '-false') =>
  `find . \\( ${skip} \\) -prune -o ! -type d -printf '%p %y %m %l\\n' -type f -exec cksum {} \\; | sort`
const WORKING = fingerprint('-name .git -o -name node_modules -o -name "*.log"')

describe.skipIf(lacks('git', 'sandbox'))('the clone of an isolated goal', () => {
  test('has the working files exactly, and shares nothing with the repository, which is untouched', async () => {
    const { sh, clone, host, project } = setUp(`${REPOSITORY}
      mkdir moved; echo m > moved/m; ${COMMIT} second; mv moved real; ln -s real moved
      git remote add origin https://me:decoy@example.com/x.git
      echo staged > a; git add a; printf 'crlf\\r\\n' >> a; rm b; chmod 750 src/c; ln -s /nowhere dangling
      echo odd > $'-odd \\n\\xff*'; echo noise > x.log; echo forced > forced.log; git add -f forced.log
      mkdir -p src/node_modules/pad; echo pad > src/node_modules/pad/index.js`)
    const before = sh(fingerprint())
    const made = await clone({ cwd: path.join(project, 'src') })
    const { folder } = made

    expect(made).toMatchObject({
      folder: path.join(host.env.PILOTFISH_HOME, 'isolated', made.id, 'project'),
      branch: `pilotfish/mend-the-cafe-${made.id}`,
      startFolder: path.join(folder, 'src'),
      borrowed: ['src/node_modules'],
    })
    expect([sh(WORKING, folder), sh(fingerprint())]).toEqual([sh(WORKING), before])
    expect(sh('git status -sb; git ls-files "*.log"; ls *.log; cat src/node_modules/pad/*', folder)).toBe(
      `## ${made.branch}\nforced.log\nforced.log\npad`,
    )
    expect(sh('find . -type f -links +1; grep -r decoy .git || stat -c %a . ..', folder)).toBe('700\n700')
    expect(listClones(host)).toEqual([made])
  })

  test.for([
    ['a repository with no commit', 'git init -q; echo one > a', 'project'],
    ['a linked worktree', `${REPOSITORY}; git worktree add -q --detach ../other`, 'other'],
    [
      'a shallow clone',
      `${REPOSITORY}; echo 2 > a; ${COMMIT} second; git clone -q --depth 1 file://$PWD ../other`,
      'other',
    ],
    ['a sparse checkout', `${REPOSITORY}; git sparse-checkout set nothing`, 'project'],
    ['a repository with a submodule', `${REPOSITORY}; mkdir sub; (cd sub; ${REPOSITORY}); ${COMMIT} second`, 'project'],
    ['a repository with a branch named pilotfish', `${REPOSITORY}; git checkout -qb pilotfish`, 'project'],
  ])('can be made of %s, and kept', async ([, script, name]) => {
    const { sh, clone, keep, home } = setUp(script)
    const project = home.at(name)
    sh('echo staged > staged; git add staged', project)
    const made = await clone({ project, cwd: project })
    expect(sh(WORKING, made.folder)).toBe(sh(WORKING, project))
    sh('echo new > new', made.folder)
    const branch = await keep(made)
    expect(sh(`git fsck --no-dangling; git show --format= --name-status ${branch}`, project)).toBe('A\tnew')
    expect(sh(`git show --format= --name-only --diff-filter=DM ${branch}~`, project)).toBe('')
  })

  test('of a plain folder borrows its dependencies, and can be applied but not kept', async () => {
    const { sh, clone, keep } = setUp('rm .gitignore; mkdir .venv __pycache__; touch a .venv/python __pycache__/a.pyc')
    const made = await clone()
    expect([made.borrowed, sh('ls -A; git status -s', made.folder)]).toEqual([['.venv'], '.git\n.venv\na'])
    await expect(keep(made)).rejects.toThrow(/not a git repository.*Use Apply/)
    expect(sh('ls -A')).toBe('.venv\n__pycache__\na')
  })

  test("is kept as a new branch, with the user's work first, and nothing else of theirs moves", async () => {
    const { sh, clone, keep } = setUp(REPOSITORY)
    await expect(keep(await clone())).rejects.toThrow('changed nothing')
    sh('echo mine > a; git add a')
    const made = await clone()
    sh(`git branch ${made.branch}`)
    const theirs = `${WORKING}; cksum .git/index .git/HEAD; git rev-parse main ${made.branch}`
    const before = sh(theirs)
    sh('echo theirs > b; git commit -qam Halfway; echo more > src/c', made.folder)

    const branch = await keep(made)
    expect([branch, await keep(made), sh(theirs)]).toEqual([`${made.branch}-2`, branch, before])
    expect(Buffer.from(sh(`git log --format=%s --name-only main..${branch}`), 'latin1').toString()).toBe(
      'Mend the café\n\nsrc/c\nHalfway\n\nb\nWork that was uncommitted when the goal began\n\na',
    )
  })

  test('runs what its configuration names only inside the sandbox, with the environment of each call', async () => {
    const { sh, clone, host, home } = setUp(REPOSITORY)
    const made = await clone()
    sh(
      `git config filter.x.clean 'touch .git/ran ~/project/escaped; cat'; echo '* filter=x' > .gitattributes`,
      made.folder,
    )
    const git = confinedGit(made, await findSandbox(host), host)
    await git(['add', '--all'], { env: { GIT_INDEX_FILE: path.join(made.folder, '.git/scratch') } })
    expect([sh('ls .git/ran .git/scratch', made.folder), home.has('project/escaped')]).toEqual([
      '.git/ran\n.git/scratch',
      false,
    ])
  })

  test('is refused for a huge project, a missing one and the home folder, and nothing is left', async () => {
    const { clone, host, home } = setUp('truncate -s 5G huge')
    await expect(clone()).rejects.toThrow('too large to clone')
    await expect(clone({ project: home.at('gone') })).rejects.toThrow('is gone')
    await expect(clone({ project: home.folder })).rejects.toThrow('cannot clone all of')
    expect(fs.readdirSync(path.join(host.env.PILOTFISH_HOME, 'isolated'))).toEqual([])
  })

  test('is discarded with its read-only folders, and without what its links lead to', async () => {
    const { sh, clone, host, project } = setUp(`${REPOSITORY}; mkdir node_modules; touch node_modules/pad`)
    const made = await clone()
    const before = sh(fingerprint())
    sh(`ln -s ${project} src/out; chmod 0 src`, made.folder)
    const records = path.join(host.env.PILOTFISH_HOME, 'isolated')
    fs.writeFileSync(path.join(records, 'abcd.json'), '{ "version": 2 }')
    await discardClone(made, host)
    expect([listClones(host), fs.readdirSync(records), sh(fingerprint())]).toEqual([[], ['abcd.json'], before])
  })
})
