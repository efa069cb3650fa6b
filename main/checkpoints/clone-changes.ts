import { Failure } from '../base/failure'
import type { Name } from '../git/names'
import type { Git } from '../git/run'
import { outermost } from './coverage'
import { Disk, forEachGently, stampOf } from './disk'
import type { Journal } from './journal'
import type { ProjectStore } from './project-store'
import { consultRepository } from './recording'
import { isRebuildable } from './shadow'
import { isFolder, readUncovered, type Change, type Snapshot } from './snapshot'

/** Remembers how a new clone begins, which is how the project was. */
export async function markBase(clone: ProjectStore, git: Git, signal?: AbortSignal): Promise<void> {
  await consultRepository(clone, git)
  await clone.use(async (journal) => {
    const base = await clone.scanner.take(signal)
    clone.save({ ...journal, base, baseStamps: [...(await stampUncovered(clone, base))] })
  }, signal)
}

/** All that differs in a clone since it began, whoever changed it. `stranded` is new or changed there, and not covered. */
export async function changesInClone(
  clone: ProjectStore,
  { base, baseStamps }: Journal,
): Promise<{ changes: Change[]; stranded: Name[] }> {
  if (!base)
    throw new Failure("The snapshot of this clone's start is gone. Keep the branch, or copy the files by hand.")
  const now = await clone.scanner.take()
  const { changes, appeared } = await clone.differenceIn({ before: base, after: now })
  const was = new Map(baseStamps)
  const is = await stampUncovered(clone, now, new Set(appeared))
  const rewritten = [...is.keys()].filter((name) => is.get(name) !== was.get(name))
  return {
    // A file that outgrew its cover has left the snapshot, and was not deleted.
    changes: changes.filter(({ name }) => !is.has(name)),
    stranded: [...outermost(appeared).filter((name) => !isRebuildable(name)), ...rewritten],
  }
}

/** Copies the contents of a clone's changes to the project's store, and returns the changes whose reversal makes them there. */
export function carryOver(clone: ProjectStore, project: ProjectStore): Promise<Change[]> {
  return clone.use(async (journal) => {
    const { changes } = await changesInClone(clone, journal)
    const blobs = changes.flatMap(({ from, to }) => [from?.blob ?? [], to?.blob ?? []].flat())
    await project.shadow.copyBlobs(clone.shadow, blobs)
    return changes.map(({ name, from, to }) => ({ name, from: to, to: from }))
  })
}

/** A snapshot has only the name of what it does not cover, so a change to such a file shows only in its stamp. */
async function stampUncovered(clone: ProjectStore, snapshot: Snapshot, except?: Set<Name>): Promise<Map<Name, string>> {
  const disk = new Disk(clone.root)
  const stamps = new Map<Name, string>()
  const names = await readUncovered(clone.shadow, snapshot)
  // What a folder holds joins the set while it is walked.
  await forEachGently(names, (name) => {
    if (except?.has(name) || isRebuildable(name)) return
    if (isFolder(name)) {
      for (const child of disk.list(name.slice(0, -1)) ?? []) names.add(child.isFolder ? `${child.name}/` : child.name)
    } else {
      const stats = disk.look(name)
      if (stats) stamps.set(name, stats === 'hidden' ? stats : stampOf(stats))
    }
  })
  return stamps
}
