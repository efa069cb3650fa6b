import fs from 'node:fs'
import { Failure, systemCode } from '../base/failure'
import type { Host } from '../base/host'
import { isInside } from '../base/paths'
import { nameOf, parentOf, pathOf, splitNames, type Name } from '../git/names'
import { userGit, type Git } from '../git/run'
import { configFolder, dataFolder } from '../storage/folders'
import { eventualPathOf } from './disk'

const MAX_FILES = 200_000
const MAX_GIGABYTES = 4
const BATCH = 64

const DEPENDENCIES = /(^|\/)(node_modules|bower_components|\.venv|venv|vendor|Pods|\.bundle)$/

export interface WorkingFiles {
  /** A `folder` is a submodule or a nested repository, whose files are listed too. */
  entries: { name: Name; kind: 'file' | 'link' | 'folder' }[]
  /** Ignored folders of dependencies. */
  dependencies: Name[]
}

/** What git does not ignore in `project`. Throws a Failure as soon as that and `historyBytes` pass the limit. */
export async function listWorkingFiles(project: string, git: Git, historyBytes: number, host: Host) {
  const found: WorkingFiles = { entries: [], dependencies: [] }
  const ours = [configFolder(host), dataFolder(host)].map((folder) => nameOf(eventualPathOf(folder)))
  const isOurs = (name: Name) => ours.some((folder) => isInside(`${nameOf(project)}/${name}`, folder))
  const isReachable = reachability(project)
  let bytes = historyBytes

  async function add(name: Name): Promise<void> {
    const stats = await fs.promises.lstat(pathOf(project, name)).catch(unlessGone)
    if (stats?.isSymbolicLink()) found.entries.push({ name, kind: 'link' })
    else if (stats?.isFile()) {
      found.entries.push({ name, kind: 'file' })
      bytes += stats.size
    } else if (stats?.isDirectory()) {
      found.entries.push({ name, kind: 'folder' })
      const folder = pathOf(project, name).toString()
      if (fs.existsSync(`${folder}/.git`)) await addAll(userGit(folder, host), `${name}/`)
    }
    refuseIfTooLarge(found.entries.length, bytes)
  }

  async function addAll(git: Git, prefix: Name): Promise<void> {
    const list = async (...flags: string[]) => {
      const names = splitNames(await git(['ls-files', '-z', '--others', '--exclude-standard', ...flags]))
      return [...new Set(names.map((name) => prefix + name.replace(/\/$/, '')))].filter((name) => !isOurs(name))
    }
    const names = await list('--cached')
    refuseIfTooLarge(names.length, bytes)
    await inBatches(names.filter(isReachable), add)
    for (const name of await list('--ignored', '--directory')) {
      const isInsideAnother = found.dependencies.some((other) => isInside(name, other))
      if (DEPENDENCIES.test(name) && !isInsideAnother) found.dependencies.push(name)
    }
  }

  await addAll(git, '')
  return found
}

export async function copyWorkingFiles({ entries, dependencies }: WorkingFiles, project: string, clone: string) {
  const { promises: disk, constants } = fs
  const folders = entries.map(({ name, kind }) => (kind === 'folder' ? name : parentOf(name)))
  for (const folder of new Set([...folders, ...dependencies.map(parentOf)])) {
    await disk.mkdir(pathOf(clone, folder), { recursive: true })
  }
  await inBatches(entries, async ({ name, kind }) => {
    const [from, to] = [pathOf(project, name), pathOf(clone, name)]
    if (kind === 'link') await disk.symlink(await disk.readlink(from, 'buffer'), to)
    if (kind !== 'file') return
    await disk.copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE).catch(unlessGone)
  })
  for (const name of dependencies) await disk.symlink(pathOf(project, name), pathOf(clone, name))
}

/** The index may still list files in a folder that has since become a link, and those are somewhere else. */
function reachability(project: string): (name: Name) => boolean {
  const known = new Map([['', true]])
  const isFolder = (name: Name) => fs.lstatSync(pathOf(project, name), { throwIfNoEntry: false })?.isDirectory()
  return function isReachable(name): boolean {
    const parent = parentOf(name)
    const answer = known.get(parent) ?? (isReachable(parent) && isFolder(parent) === true)
    known.set(parent, answer)
    return answer
  }
}

function refuseIfTooLarge(files: number, bytes: number): void {
  if (files <= MAX_FILES && bytes <= MAX_GIGABYTES * 2 ** 30) return
  throw new Failure(
    `The project is too large to clone: the limit is ${MAX_FILES.toLocaleString('en')} files, and ${MAX_GIGABYTES} GB ` +
      'with its history. Add what the goal does not need to .gitignore, or run it without isolation.',
  )
}

/** A failure waits for the rest of its batch, so that nothing is still being written when the clone is removed. */
async function inBatches<T>(items: T[], act: (item: T) => Promise<void>): Promise<void> {
  for (let at = 0; at < items.length; at += BATCH) {
    const batch = items.slice(at, at + BATCH).map(act)
    await Promise.allSettled(batch)
    await Promise.all(batch)
  }
}

function unlessGone(error: unknown): undefined {
  if (systemCode(error) === 'ENOENT') return undefined
  throw error
}
