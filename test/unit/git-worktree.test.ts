import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readRevision } from '../../main/git/revision-files'
import { compareWorktree } from '../../main/git/worktree'
import { createRepository, summary } from './git-fixture'

const readable = (files) =>
  Object.fromEntries(
    files.map(({ name, file, isDirty }) => [name, [file?.kind, file?.content.toString('latin1'), isDirty]]),
  )

test.each(['sha1', 'sha256'])('all %s changes are seen, and the repository is left alone', async (format) => {
  const { git, scratch, gitBytes, home } = createRepository(
    String.raw`
    for name in staged unstaged touched gone reverted grown; do echo $name >$name; done
    seq 9 >old; mkdir dir; echo in >dir/in; echo '*.log' >.gitignore; save
    echo 2 >>staged; echo 2 >>reverted; echo later >intended; git add staged reverted; git add -N intended
    echo reverted >reverted; echo 2 >>unstaged; touch -t 200101010000 touched; mv old new
    rm -r gone dir grown; ln -s . dir; mkdir grown; echo up >grown/up; echo odd >$'\xff'; echo no >a.log
    git update-index --split-index; git config core.splitIndex true; git config core.fsmonitor 'touch ~/ran; false'
    printf '#!/bin/sh\ntouch ~/ran\n' >.git/hooks/post-index-change; chmod +x .git/hooks/post-index-change`,
    format,
  )
  const before = gitBytes()
  const changes = await compareWorktree(git, scratch)
  expect(summary(changes)).toEqual([
    ...['added dir', 'deleted dir/in', 'deleted gone', 'deleted grown', 'added grown/up', 'added intended'],
    ...['renamed new', 'modified staged', 'modified unstaged', 'added �'],
  ])
  expect((await changes.read('unstaged')).lines).toEqual(['@@ -1 +1,2 @@', ' unstaged', '+2'])
  changes.dispose()
  await readRevision(git, 'HEAD', scratch)
  expect([gitBytes(), fs.readdirSync(scratch), home.has('ran')]).toEqual([before, [], false])
})

test('a huge file, nested repositories and a scratch folder inside do not disturb a new repository', async () => {
  const { git, root } = createRepository(`
    echo a >a; : >huge; git init -q unborn; echo x >unborn/x; git init -q nested; (cd nested; save)`)
  fs.truncateSync(path.join(root, 'huge'), 2 ** 36)
  const changes = await compareWorktree(git, root)
  expect(changes.files).toMatchObject([
    { id: 'a', added: 1 },
    { id: 'huge', status: 'added', remark: 'too large to compare' },
    { id: 'nested', remark: 'submodule' },
  ])
  expect(await changes.read('huge')).toMatchObject({ kind: 'too-large' })
})

test('a conflict shows as its file stands, also in a linked working tree', async () => {
  const { gitIn, scratch } = createRepository(`
    echo 1 >a; save; git branch side; echo 2 >a; save
    git worktree add -q ../side side; cd ../side; echo 3 >a; save; git merge main || true`)
  const changes = await compareWorktree(gitIn('../side'), scratch)
  expect((await changes.read('a')).lines).toContain('+<<<<<<< HEAD')
})

test('what a sparse checkout leaves out is not taken for deleted', async () => {
  const { git, scratch, gitBytes } = createRepository(`
    mkdir in out; echo 1 >top; echo 1 >in/a; echo 1 >out/b; save; echo 2 >out/b; save
    git sparse-checkout init --cone; git config index.sparse true; git sparse-checkout set in; echo 2 >in/a`)
  const before = gitBytes()
  expect(summary(await compareWorktree(git, scratch))).toEqual(['modified in/a'])
  expect(readable(await readRevision(git, 'HEAD~', scratch))).toEqual({ 'in/a': ['file', '1\n', true] })
  expect(gitBytes()).toBe(before)
})

test('a revision is read as a checkout would write it', async () => {
  const { git, scratch } = createRepository(String.raw`
    printf '*.bat eol=crlf\n*.up filter=up\n' >.gitattributes; echo 'tr a-z A-Z' >smudge
    git config filter.up.smudge 'sh ./smudge'; git config filter.up.clean 'tr A-Z a-z'
    for name in same edited hidden ignored a.bat a.up tool $'odd\n\xff'; do echo one >"$name"; done
    chmod +x tool; ln -s same link; git init -q sub; (cd sub; save); save
    rm ignored link odd*; chmod -x tool; for name in a.bat a.up later; do echo two >$name; done; (cd sub; save); save
    git update-index --assume-unchanged hidden; echo ignored >.git/info/exclude
    for name in edited hidden ignored staged untracked; do echo mine >$name; done; git add staged`)
  const files = await readRevision(git, 'HEAD~', scratch)
  expect(readable(files)).toEqual({
    'a.bat': ['file', 'one\r\n', false],
    'a.up': ['file', 'ONE\n', false],
    edited: ['file', 'one\n', true],
    hidden: ['file', 'one\n', true],
    ignored: ['file', 'one\n', true],
    later: [undefined, undefined, false],
    link: ['link', 'same', false],
    'odd\n\xff': ['file', 'one\n', false],
    staged: [undefined, undefined, true],
    tool: ['executable', 'one\n', false],
  })
})

test("a revision's own attributes decide its line ends", async () => {
  const { git, scratch } = createRepository(`
    echo 'a eol=crlf' >.gitattributes; echo 1 >a; save; echo 'a eol=lf' >.gitattributes; echo 2 >a; save`)
  expect(readable(await readRevision(git, 'HEAD~', scratch)).a).toEqual(['file', '1\r\n', false])
})

test('a revision of over 256 MB is refused', async () => {
  const { git, scratch } = createRepository(`
    id=$(head -c 1048576 /dev/zero | git hash-object -w --stdin)
    seq 257 | sed "s/^/100644 $id	/" | git update-index --index-info; git commit -qm big`)
  await expect(readRevision(git, 'HEAD', scratch)).rejects.toThrow('256 MB')
  expect(fs.readdirSync(scratch)).toEqual([])
})
