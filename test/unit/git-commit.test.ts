import { expect, test } from 'vitest'
import { commitFiles } from '../../main/git/commit'
import { describeForCommit } from '../../main/git/commit-brief'
import { compareCommit } from '../../main/git/repository'
import { createRepository, summary } from './git-fixture'

const hook = (name, script) => `printf '#!/bin/sh\\n%s\\n' '${script}' >.git/hooks/${name}; chmod +x .git/hooks/${name}`

test('exactly the named files are committed, and other staged work stays staged', async () => {
  const { git, sh } = createRepository(String.raw`
    for name in edited gone mine grown hidden; do echo $name >$name; done; seq 9 >old; save
    git update-index --assume-unchanged hidden; echo 2 >>hidden
    echo 2 >>mine; echo 2 >>edited; git add mine edited; echo 3 >>mine; echo 3 >>edited
    rm gone grown; mkdir grown; echo up >grown/up; mv old new; echo star >'*'; echo odd >$'\xff'`)
  const names = ['edited', 'gone', 'grown', 'hidden', 'old', 'new', '*', '\xff']
  const id = await commitFiles(git, names, '--amend\n\n# Why\nBecause.\n')
  const made = await compareCommit(git, 'HEAD')
  expect(made.commit).toMatchObject({ id, subject: '--amend', body: '# Why\nBecause.' })
  expect(summary(made)).toEqual([
    ...['added *', 'modified edited', 'deleted gone', 'deleted grown', 'modified hidden', 'renamed new', 'added �'],
  ])
  expect(sh('git status --porcelain; find .git -name "pilotfish*"')).toBe('MM mine\n?? grown/\n')
})

test('the first commit of a repository can be made', async () => {
  const { git, sh } = createRepository('echo a >a; echo b >b; git add b', 'sha256')
  expect(await commitFiles(git, ['a'], 'First')).toHaveLength(64)
  expect(sh('git status --porcelain')).toBe('A  b\n')
})

test('a hook sees the files by pattern, and what it adds does not stay behind as a change', async () => {
  const { git, sh } = createRepository(`
    save; echo a >a.js; ${hook('pre-commit', 'git diff --cached --name-only -- "*.js" >seen; git add seen')}`)
  await commitFiles(git, ['a.js'], 'Add')
  expect(sh('git show HEAD:seen; git status --porcelain')).toBe('a.js\n')
})

test.each([
  ['A hook refused[^]*Lint failed', hook('pre-commit', 'echo Lint failed; exit 3')],
  ['A hook refused', hook('commit-msg', 'exit 1')],
  ['does not know who you are', 'rm ~/.gitconfig; git config user.useConfigOnly true'],
  ['A merge is under way', 'git merge --no-commit --no-ff $(git commit-tree -p HEAD -m side HEAD^{tree})'],
  ['A rebase is under way', 'save; git rebase --exec false HEAD~ || true; echo 2 >a'],
  ['nothing to commit', 'save'],
  ['index.lock', ': >.git/index.lock'],
])('a commit that fails with "%s" changes nothing', async (reason, script) => {
  const { git, sh } = createRepository(`echo b >b; save; echo a >a; ${script}`)
  const state = () => sh('cksum .git/index; git rev-parse HEAD; ls .git | grep -v COMMIT_EDITMSG')
  const before = state()
  await expect(commitFiles(git, ['a'], 'Add')).rejects.toThrow(new RegExp(reason))
  expect(state()).toBe(before)
})

test('a description lists the chosen files, and shares its room among their diffs', async () => {
  const { git } = createRepository(String.raw`
    seq 5000 >a; seq 10001 15000 >b; echo small >c; printf '\0' >d; echo other >e; save`)
  const changes = await compareCommit(git, 'HEAD')
  const [list, a, b, c] = (await describeForCommit(changes, ['a', 'b', 'c', 'd'], 2000)).split('\n\n')
  expect(list).toBe('Files (4):\nadded a (+5000 -0)\nadded b (+5000 -0)\nadded c (+1 -0)\nadded d (binary)')
  expect(c).toBe('Diff of c:\n@@ -0,0 +1 @@\n+small')
  for (const long of [a, b]) expect(long.length).toBeGreaterThan(900)
  for (const maxChars of [0, 50, 400, 2000]) {
    expect((await describeForCommit(changes, ['a', 'b', 'c', 'd'], maxChars)).length).toBeLessThanOrEqual(maxChars)
  }
})
