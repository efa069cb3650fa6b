import { randomUUID } from 'node:crypto'
import { Failure } from '../base/failure'
import { currentBranch } from '../git/branch'
import type { Name } from '../git/names'
import { headCommit, trackedButIgnored } from '../git/repository'
import type { Git } from '../git/run'
import { describeGaps } from './coverage'
import { Disk, forEachGently } from './disk'
import { nextTime, openStretches, type GoalRecord, type Journal, type Stretch } from './journal'
import type { ProjectStore } from './project-store'
import { foldersAbove, type Change } from './snapshot'

/** What the agent is about to do. */
export interface Work {
  stepId: string
  /** The one file that it can touch. */
  file?: Name
  isBackground?: boolean
}

interface Open {
  stepId: string
  began: { byClock: number; steady: number }
  /** Of the files that its first snapshot holds. */
  inodes: Set<number>
  doubt?: Stretch['doubt']
}

/** Cuts one goal's time into stretches that are the agent's and stretches that are not, with a snapshot at each cut. */
export class Recording {
  readonly store: ProjectStore
  /** A sentence on what is not covered. */
  readonly gaps?: string
  readonly #goalId: string
  #open?: Open
  /** Once the cuts that are waiting have been made. */
  #mayBeOpen = false

  private constructor(store: ProjectStore, goalId: string, gaps?: string) {
    this.store = store
    this.#goalId = goalId
    this.gaps = gaps
  }

  /** `git` runs in the project's own repository, and only reads. */
  static async begin(
    store: ProjectStore,
    goal: Pick<GoalRecord, 'conversationId' | 'messageId' | 'text'>,
    git: Git,
    signal?: AbortSignal,
  ): Promise<Recording> {
    const [startCommit, startBranch] = await Promise.all([consultRepository(store, git), currentBranch(store.root)])
    return store.use(async (journal) => {
      const start = await store.scanner.take(signal)
      const gaps = await describeGaps(store.shadow, store.scope, signal)
      const id = randomUUID()
      const { pid } = process
      journal.goals.push({ ...goal, id, at: nextTime(journal), pid, start, startCommit, startBranch, stretches: [] })
      store.save(journal)
      return new Recording(store, id, gaps)
    }, signal)
  }

  /** Ends the stretch under way, and begins the next if the agent has more to do. */
  cut(next?: Work): Promise<void> {
    if (!next && !this.#mayBeOpen) return Promise.resolve()
    this.#mayBeOpen = next !== undefined
    return this.store
      .use((journal) => this.#cut(journal, next))
      .catch((error: unknown) => {
        this.#mayBeOpen = true
        if (this.#open) this.#open.doubt = 'cut-off'
        throw error
      })
  }

  /** The user ran a command of their own, whose changes the stretch under way would take for the agent's. */
  noteOverlap(): void {
    if (this.#open) this.#open.doubt ??= 'overlap'
  }

  /** Never rejects. A stretch that cannot be ended now is ended by the next use of the journal. */
  async end(): Promise<void> {
    await this.cut().catch(() => this.#open && this.store.abandon(this.#open.stepId))
    const release = (journal: Journal) => {
      const goal = journal.goals.find(({ id }) => id === this.#goalId)
      if (!goal) return
      delete goal.pid
      this.store.save(journal)
    }
    await this.store.use(release).catch(() => undefined)
  }

  async #cut(journal: Journal, next?: Work): Promise<void> {
    const { store } = this
    const goal = journal.goals.find(({ id }) => id === this.#goalId)
    if (!goal) throw new Failure("This goal's snapshots have been deleted. Start it again.")
    const at = nextTime(journal)
    const time = { byClock: Date.now(), steady: performance.now() }
    if (next?.file) store.scanner.include([next.file])
    const now = await store.scanner.take()

    const last = goal.stretches.at(-1)
    if (last && !last.after && this.#open) {
      Object.assign(last, { after: now, until: last.owner.at + Math.round(time.steady - this.#open.began.steady) })
      const { changes, appeared, vanished } = await store.differenceIn(last, last.only)
      const foreign = await findForeign(store.root, changes, this.#open.inodes, this.#open.began.byClock)
      if (foreign.length > 0) last.foreign = foreign
      if (!last.only || this.#open.doubt === 'cut-off') last.doubt ??= this.#open.doubt
      if (changes.length + appeared.length + vanished.length === 0) goal.stretches.pop()
    }
    if (next) {
      const only = next.file === undefined ? undefined : [next.file, ...foldersAbove(next.file)]
      const others = openStretches(journal).filter(({ doubt }) => doubt !== 'background')
      const doubt = next.isBackground ? 'background' : !only && others.length > 0 ? 'overlap' : undefined
      if (!next.isBackground) markOverlap(others)
      goal.stretches.push({ stepId: next.stepId, owner: { pid: process.pid, at }, before: now, only, doubt })
    }
    store.save(journal)
    this.#open = next && { stepId: next.stepId, began: time, inodes: store.scanner.inodes() }
  }
}

/** Covers the files that the repository tracks although it ignores them. Returns its HEAD. */
export async function consultRepository(store: ProjectStore, git: Git): Promise<string | undefined> {
  // A repository that git refuses to read is a plain folder to us.
  const [head, names = []] = await Promise.all([
    headCommit(git).catch(() => undefined),
    trackedButIgnored(git).catch(() => undefined),
  ])
  store.scanner.include(names)
  return head
}

/** Something else is about to change files, and these stretches would take that for their own. */
export function markOverlap(stretches: Stretch[]): void {
  for (const stretch of stretches) if (!stretch.only) stretch.doubt ??= 'overlap'
}

/** A file that is older than the stretch, and was not in its first snapshot under any name, came from elsewhere. */
async function findForeign(root: string, changes: Change[], inodes: Set<number>, since: number): Promise<Name[]> {
  const disk = new Disk(root)
  const foreign: Name[] = []
  await forEachGently(changes, ({ name, to }) => {
    const stats = to?.kind === 'file' ? disk.look(name) : undefined
    if (!stats || stats === 'hidden' || inodes.has(stats.ino)) return
    if ((stats.birthtimeMs || stats.mtimeMs) < since) foreign.push(name)
  })
  return foreign
}
