import { Failure } from '../base/failure'
import { revealInvisible } from '../base/text'
import { currentBranch } from '../git/branch'
import { listTree } from '../git/entries'
import { showName, type Name } from '../git/names'
import { headCommit, resolveCommit } from '../git/repository'
import type { Git } from '../git/run'
import { readRevision } from '../git/revision-files'
import { changesIn, stretchesOf } from './agent-changes'
import { compareChanges } from './comparison'
import type { GoalRecord, Journal, Stretch } from './journal'
import type { ProjectStore } from './project-store'
import { planReversal } from './reversal'
import { foldersAbove, readContents, type Change, type Entry } from './snapshot'

const HEAD_MOVED = 'The repository is at another commit than when the goal began. Undo changes files, and no commit.'
const UNCOMMITTED = 'It has changes of yours that you had not committed.'

/** Changes to take back, and how that goes into the journal. */
export interface Undoing {
  /** The oldest first. */
  changes: Change[]
  notes: string[]
  record:
    /** `entangled` are names that later steps changed too, so that finding one as it was proves nothing. */
    | { kind: 'undo'; label: string; stepIds: string[]; entangled?: Set<Name> }
    | { kind: 'redo' }
    /** As a goal of one step, so that it can be reviewed and undone like any other. */
    | { kind: 'goal'; goal: Pick<GoalRecord, 'conversationId' | 'text' | 'startCommit'> }
}

/** A restore, yet to be planned. */
export interface Job {
  store: ProjectStore
  /** Called with the journal as it is under the lock. */
  choose: (journal: Journal) => Promise<Undoing>
}

/** `what` names the stretches, as in "the goal". */
export async function undoingOf(
  store: ProjectStore,
  journal: Journal,
  stretches: Stretch[],
  what: string,
  fileId?: Name,
): Promise<Undoing> {
  const { standing, notes } = await changesIn(store, journal, stretches)
  const stepIds = [...new Set(stretches.map(({ stepId }) => stepId))]
  const begin = stretches[0]?.owner.at ?? Infinity
  const later = stretchesOf(journal).filter((each) => each.owner.at > begin && !stretches.includes(each))
  const entangled = new Set((await changesIn(store, journal, later)).standing.map(({ name }) => name))
  const record = { kind: 'undo', label: `the undo of ${fileId ? showName(fileId) : what}`, stepIds, entangled } as const
  if (!fileId) return { changes: standing, notes, record }
  const names = (await compareChanges(store.shadow, standing)).namesOf(fileId)
  const folders = names.flatMap(foldersAbove)
  const changes = standing.filter(
    ({ name, from, to }) => names.includes(name) || (folders.includes(name) && !(from && to)),
  )
  return { changes, notes: [], record }
}

export async function withCommitsNoted(undoing: Undoing, goal: GoalRecord, root: string, git: Git): Promise<Undoing> {
  const { startCommit, startBranch } = goal
  const [commit, branch] = await Promise.all([headCommit(git).catch(() => startCommit), currentBranch(root)])
  const note =
    startBranch && branch !== startBranch
      ? `The goal began on ${revealInvisible(startBranch)}, and the repository has left it. Undo changes files, and no branch or stash.`
      : commit !== startCommit && HEAD_MOVED
  return note ? { ...undoing, notes: [...undoing.notes, note] } : undoing
}

export async function redoing(store: ProjectStore, journal: Journal): Promise<Undoing> {
  const last = journal.restorations.at(-1)
  if (!last) throw new Failure('There is nothing to redo.')
  const { changes } = await store.differenceIn(last, [...last.names, ...last.names.flatMap(foldersAbove)])
  return { changes, notes: [], record: { kind: 'redo' } }
}

/**
 * Makes the tracked files as they are at a revision, and takes back what the goals did to any others. The branch, the
 * index and the user's own untracked files stay as they are.
 */
export async function returningTo(
  store: ProjectStore,
  journal: Journal,
  goals: GoalRecord[],
  { git, revision, scratch }: { git: Git; revision: string; scratch: string },
): Promise<Undoing> {
  const { shadow, scanner } = store
  const commit = await resolveCommit(git, revision)
  const differing = await readRevision(git, commit, scratch)
  const tracked = new Set((await listTree(git, commit)).keys())
  // The agent may have committed the user's unfinished work since, which makes it no less theirs.
  const head = await headCommit(git)
  const start = goals[0]?.startCommit ?? head
  const committed = await listTree(git, start)
  const stretches = stretchesOf({ goals })
  for (const name of [...tracked, ...differing.map((each) => each.name)]) {
    for (const each of [name, ...foldersAbove(name)]) tracked.add(each)
  }
  const agents = await undoingOf(store, journal, stretches, '')
  scanner.include([...differing, ...agents.changes].map(({ name }) => name))
  const now = await readContents(shadow, await scanner.take())
  const reversals = new Map((await planReversal(shadow, agents.changes, now)).map((each) => [each.name, each]))
  const blobs = await shadow.writeBlobs(differing.map(({ file }) => file?.content ?? Buffer.alloc(0)))

  const changes = differing.map(({ name, file, isDirty }, index): Change => {
    const to = now.entries.get(name)
    const reversal = reversals.get(name)
    const beforeAgent = reversal && !reversal.doubt ? reversal.original : to
    const isInGit = (!isDirty && start === head) || beforeAgent?.blob === committed.get(name)?.id
    const from = file && entryFor(file.kind, blobs[index] ?? '', to)
    return { name, from, to, doubt: isInGit ? undefined : UNCOMMITTED }
  })
  return {
    changes: [...agents.changes.filter(({ name }) => !tracked.has(name)), ...changes],
    notes: ['Only the files change. The branch and the index stay where they are.'],
    record: {
      kind: 'undo',
      label: `the return to ${commit.slice(0, 7)}`,
      stepIds: stretches.map(({ stepId }) => stepId),
    },
  }
}

/** A revision knows only whether a file is executable, so the rest of its permissions stay. */
function entryFor(kind: 'file' | 'executable' | 'link', blob: string, current?: Entry): Entry {
  if (kind === 'link') return { kind, blob }
  const mode = current?.kind === 'file' ? current.mode : 0o644
  if (Boolean(mode & 0o100) === (kind === 'executable')) return { kind: 'file', blob, mode }
  return { kind: 'file', blob, mode: kind === 'executable' ? mode | ((mode & 0o444) >> 2) : mode & ~0o111 }
}
