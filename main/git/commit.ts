import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { Failure, messageOf } from '../base/failure'
import { addFiles, isSameEntry, listIndex, listTree, putEntries, removeEntries } from './entries'
import type { Name } from './names'
import { ask, configured, emptyTree, reading } from './reading'
import { headCommit, repositoryRoot } from './repository'
import { type Git, GitRefusal, lineOf } from './run'
import { inspectFiles, namesOfKind } from './working-files'

/** A hook may run a whole test suite. */
const COMMIT_TIMEOUT_MS = 600_000

/** By what each leaves in the git folder. */
const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
}

/**
 * Commits these files as they are in the working tree, and resolves to the commit's id. The commit is made from an index
 * of its own, so the user's changes only once it has succeeded.
 */
export async function commitFiles(git: Git, names: Name[], message: string): Promise<string> {
  if (names.length === 0) throw new Failure('There is nothing to commit. Choose at least one file.')
  if (!message.trim()) throw new Failure('The commit message is empty. Write one.')
  const root = await repositoryRoot(git)
  const gitFolder = lineOf(await reading(git)(['rev-parse', '--absolute-git-dir']))
  await checkReady(git, gitFolder)

  const parent = await headCommit(git)
  const indexFile = path.join(gitFolder, `pilotfish-index-${randomUUID()}`)
  const apart = configured(git, ['core.splitIndex=false'], { GIT_INDEX_FILE: indexFile })
  try {
    // Merged with the user's index to keep its file times, without which git would hash every file.
    await reading(git)(['read-tree', `--index-output=${indexFile}`, ...(parent ? ['-m', '-i', parent] : ['--empty'])])
    await stage(reading(apart), root, names, parent)
    await commit(apart, message)
  } finally {
    fs.rmSync(indexFile, { force: true })
  }

  const id = lineOf(await reading(git)(['rev-parse', '--verify', 'HEAD']))
  await catchUpIndex(reading(git), names, parent, id).catch((error: unknown) => {
    const advice = 'Run "git reset" on the committed files.'
    throw new Failure(`Commit ${id.slice(0, 7)} was made, but the index is behind it (${messageOf(error)}). ${advice}`)
  })
  return id
}

async function checkReady(git: Git, gitFolder: string): Promise<void> {
  for (const [file, operation] of Object.entries(OPERATIONS)) {
    if (fs.existsSync(path.join(gitFolder, file))) {
      throw new Failure(`A ${operation} is under way in this repository. Finish or abort it, then commit.`)
    }
  }
  if (await ask(git, ['ls-files', '--unmerged'])) {
    throw new Failure('Some files have unresolved conflicts. Resolve them, then commit.')
  }
  if (!(await ask(git, ['var', 'GIT_AUTHOR_IDENT'])) || !(await ask(git, ['var', 'GIT_COMMITTER_IDENT']))) {
    throw new Failure('git does not know who you are. Set user.name and user.email with "git config", then commit.')
  }
}

async function stage(git: Git, root: string, names: Name[], parent: string | undefined): Promise<void> {
  const files = await inspectFiles(root, names)
  await removeEntries(git, namesOfKind(files, 'absent'))
  const present = namesOfKind(files, 'file', 'link', 'repository')
  // A file that was named is read, even if the user once told git not to look at it.
  const index = await listIndex(git)
  const chosen = new Set(present)
  await putEntries(
    git,
    [...index].filter(([name, { state }]) => state !== 'ordinary' && chosen.has(name)),
  )
  await addFiles(git, present)
  const before = parent ? lineOf(await git(['rev-parse', `${parent}^{tree}`])) : await emptyTree(git)
  if (lineOf(await git(['write-tree'])) === before) {
    throw new Failure('There is nothing to commit: these files are as they were in the last commit.')
  }
}

async function commit(git: Git, message: string): Promise<void> {
  try {
    await git(['-c', 'i18n.commitEncoding=UTF-8', 'commit', '--quiet', '--cleanup=whitespace', '--file=-'], {
      input: message,
      // A hook inherits this, and its `git diff -- '*.js'` would match nothing.
      env: { GIT_LITERAL_PATHSPECS: undefined },
      timeoutMs: COMMIT_TIMEOUT_MS,
    })
  } catch (error) {
    // git's own failures end with 128.
    if (!(error instanceof GitRefusal) || error.status !== 1) throw error
    throw new Failure(`A hook refused the commit, so nothing was committed.\n${error.message}`)
  }
}

/** A hook may have added files of its own. Their entries follow too, unless the user has staged something for them. */
async function catchUpIndex(git: Git, names: Name[], parent: string | undefined, id: string): Promise<void> {
  const [before, after, index] = await Promise.all([listTree(git, parent), listTree(git, id), listIndex(git)])
  const chosen = new Set(names)
  const follows = (name: Name) =>
    (chosen.has(name) || isSameEntry(index.get(name), before.get(name))) &&
    !isSameEntry(index.get(name), after.get(name))
  await removeEntries(
    git,
    [...index.keys()].filter((name) => !after.has(name) && follows(name)),
  )
  await putEntries(
    git,
    [...after].filter(([name]) => follows(name)),
  )
  await git(['update-index', '-q', '--refresh'])
}
