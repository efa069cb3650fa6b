import fs from 'node:fs/promises'
import type { ChangedFile } from '../../preload/contract/changes'
import { compareTrees, type Comparison, MAX_FILES } from './diff'
import { addFiles, listIndex, MODE, putEntries, removeEntries } from './entries'
import { MAX_DIFF_BYTES } from './hunks'
import { type Name, nameOf, pathOf, showName, splitNames } from './names'
import { emptyTree } from './reading'
import { headCommit, repositoryRoot } from './repository'
import { type Git, GitRefusal, lineOf } from './run'
import { openScratch, type Scratch } from './scratch'
import { inspectFiles, namesOfKind, type WorkingFile } from './working-files'

/** All that one comparison may copy. */
const MAX_COPIED_BYTES = 256 * 2 ** 20

/** A file that is listed, though its content stays where it is. */
interface Unread {
  remark: string
  reason: string
  version: string
}

const TOO_LARGE = { remark: 'too large to compare', reason: 'The file is larger than 30 MB.' }
const PAST_LIMIT = { remark: 'not compared', reason: 'The changed files are larger than 256 MB in all.' }
const UNREADABLE = { remark: 'cannot be read', reason: 'The file cannot be read. Check its permissions.' }

/** The working tree against HEAD, with untracked files. Diffs can be read until it is disposed. */
export async function compareWorktree(git: Git, scratchParent: string): Promise<Comparison & { dispose(): void }> {
  const root = await repositoryRoot(git)
  const scratch = await openScratch(git, root, scratchParent)
  try {
    const base = (await headCommit(git)) ?? (await emptyTree(git))
    const { tree, unread, omitted } = await recordWorktree(scratch, root)
    const comparison = await compareTrees(scratch.git, base, tree)
    return {
      files: comparison.files.map((file) => markUnread(file, unread.get(file.id))),
      omitted: comparison.omitted + omitted,
      namesOf: comparison.namesOf,
      async read(fileId) {
        const reason = unread.get(fileId)?.reason
        return reason ? { kind: 'too-large', reason } : comparison.read(fileId)
      },
      async readPatch() {
        // git passes over whatever stands before the first file.
        const gaps = [...unread].map(([name, { reason }]) => `Left out: ${showName(name)}. ${reason}\n`)
        if (omitted > 0) gaps.push(`Left out: ${omitted} untracked files, past the first ${MAX_FILES}.\n`)
        return Buffer.concat([Buffer.from(gaps.join('')), await comparison.readPatch([...unread.keys()])])
      },
      dispose: scratch.dispose,
    }
  } catch (error) {
    scratch.dispose()
    throw error
  }
}

/** The index is rebuilt from its listing. A copy of the file would bring its flags, and need the other half if split. */
async function recordWorktree({ git, source, folder }: Scratch, root: string) {
  const [index, modified, others] = await Promise.all([
    listIndex(source),
    source(['ls-files', '-z', '--modified']).then(splitNames),
    source(['ls-files', '-z', '--others', '--exclude-standard']).then(splitNames),
  ])
  const conflicted = [...index].filter(([, { state }]) => state === 'conflicted').map(([name]) => name)
  const untracked = others
    .filter((name) => !`${nameOf(root)}/${name}`.startsWith(`${nameOf(folder)}/`))
    // A nested repository is listed with a slash.
    .map((name) => name.replace(/\/$/, ''))
  const files = await inspectFiles(root, new Set([...modified, ...conflicted, ...untracked.slice(0, MAX_FILES)]))
  const unread = await findUnread(root, files)

  await putEntries(git, index)
  await removeEntries(git, namesOfKind(files, 'absent'))
  await addFiles(
    git,
    namesOfKind(files, 'file', 'link').filter((name) => !unread.has(name)),
  )
  for (const name of namesOfKind(files, 'repository')) await addRepository(git, name)
  await addStandIns(git, [...unread.keys()])
  const tree = lineOf(await git(['write-tree', '--missing-ok']))
  return { tree, unread, omitted: Math.max(0, untracked.length - MAX_FILES) }
}

async function findUnread(root: string, files: WorkingFile[]): Promise<Map<Name, Unread>> {
  const unread = new Map<Name, Unread>()
  let room = MAX_COPIED_BYTES
  for (const file of files) {
    if (file.kind !== 'file') continue
    const { size, mtimeMs } = file.stats
    const leave = (why: Omit<Unread, 'version'>) => unread.set(file.name, { ...why, version: `${size}:${mtimeMs}` })
    if (size > MAX_DIFF_BYTES) leave(TOO_LARGE)
    else if (size > room) leave(PAST_LIMIT)
    else if (await isReadable(pathOf(root, file.name))) room -= size
    else leave(UNREADABLE)
  }
  return unread
}

function isReadable(file: Buffer): Promise<boolean> {
  return fs.access(file, fs.constants.R_OK).then(
    () => true,
    () => false,
  )
}

/** A repository is recorded as its commit, so git refuses one that has none. */
async function addRepository(git: Git, name: Name): Promise<void> {
  try {
    await addFiles(git, [name])
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error
  }
}

/** Content that no real file has, so that each is listed as changed and none as renamed. */
async function addStandIns(git: Git, names: Name[]): Promise<void> {
  if (names.length === 0) return
  const id = lineOf(await git(['hash-object', '-w', '--stdin'], { input: '\0Pilotfish did not read this file.' }))
  await putEntries(
    git,
    names.map((name) => [name, { mode: MODE.file, id }]),
  )
}

function markUnread(file: ChangedFile, unread: Unread | undefined): ChangedFile {
  return unread ? { ...file, remark: unread.remark, version: `${file.version}:${unread.version}` } : file
}
