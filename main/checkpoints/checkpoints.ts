import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Host } from '../base/host'
import { isRunning } from '../base/liveness'
import { nameOf } from '../git/names'
import { configFolder, dataFolder } from '../storage/folders'
import { JOURNAL_FILE, openStretches, readJournal, snapshotsIn, type GoalRecord, type Journal } from './journal'
import type { Limits } from './limits'
import { ProjectStore } from './project-store'

const MAX_GOALS_IN_A_PROJECT = 100
/** Each holds a table of its project's files. One that is dropped lives on for whoever still uses it. */
const MAX_STORES = 8

const hasEnded = ({ pid, at }: GoalRecord) => pid === undefined || !isRunning({ pid, at })

/** The snapshots of all projects, which share one limit on their size. */
export class Checkpoints {
  readonly #host: Host
  readonly #limits: () => Limits
  readonly #folder: string
  readonly #stores = new Map<string, WeakRef<ProjectStore>>()
  #recent: ProjectStore[] = []

  constructor(host: Host, limits: () => Limits) {
    this.#host = host
    this.#limits = limits
    this.#folder = path.join(dataFolder(host), 'checkpoints')
  }

  /** `root` is a real path. Nothing is stored until the result is used. */
  of(root: string): ProjectStore {
    const store = this.#stores.get(root)?.deref() ?? this.#open(root)
    this.#stores.set(root, new WeakRef(store))
    this.#recent = [store, ...this.#recent.filter((other) => other !== store)].slice(0, MAX_STORES)
    return store
  }

  /** The project in which a conversation's last goal ran. */
  projectOf(conversationId: string): string | undefined {
    const goals = this.#journals().flatMap(({ project, goals }) => goals.map((goal) => ({ ...goal, project })))
    return goals.filter((goal) => goal.conversationId === conversationId).sort((a, b) => b.at - a.at)[0]?.project
  }

  async forgetConversation(conversationId: string): Promise<void> {
    const isDoomed = (goal: GoalRecord) => goal.conversationId === conversationId
    for (const { project, goals } of this.#journals()) {
      if (goals.some(isDoomed)) await this.#drop(project, (all) => all.filter(isDoomed))
    }
  }

  async forgetProject(root: string): Promise<void> {
    const store = this.of(root)
    await store.use(() => fs.promises.rm(store.shadow.folder, { recursive: true }))
  }

  /** Drops the oldest goals of any project until all fit the limit. The newest goal of `current` stays, as does any that is under way. */
  async prune(current: ProjectStore): Promise<void> {
    const count = await current.use(async (journal) => {
      current.save({ ...journal, bytes: await current.shadow.measureBytes() })
      return journal.goals.length
    })
    if (count > MAX_GOALS_IN_A_PROJECT)
      await this.#drop(current.root, (goals) => goals.slice(0, -MAX_GOALS_IN_A_PROJECT / 2).filter(hasEnded))
    for (const spared = new Set<string>(); ;) {
      // A clone's snapshots go with it. They cannot be made to fit, and must not cost the projects theirs.
      const journals = this.#journals().filter(({ base }) => !base)
      if (journals.reduce((sum, { bytes }) => sum + bytes, 0) <= this.#limits().totalBytes) return
      const [oldest] = journals
        .filter(({ project, goals }) => !spared.has(project) && goals.length > 0)
        .sort((a, b) => (a.goals[0]?.at ?? 0) - (b.goals[0]?.at ?? 0))
      if (!oldest) return
      // Half at a time, since goals share most of their files and one alone may free nothing.
      const round = oldest.project === current.root ? Math.floor : Math.ceil
      const dropped = await this.#drop(oldest.project, (goals) =>
        goals.slice(0, round(goals.length / 2)).filter(hasEnded),
      )
      if (dropped === 0) spared.add(oldest.project)
    }
  }

  /** Returns how many goals went. One with a step under way stays. */
  #drop(root: string, pick: (goals: GoalRecord[]) => GoalRecord[]): Promise<number> {
    const store = this.of(root)
    return store.use(async (journal) => {
      const doomed = pick(journal.goals).filter((goal) => openStretches({ ...journal, goals: [goal] }).length === 0)
      const goals = journal.goals.filter((goal) => !doomed.includes(goal))
      if (goals.length === 0 && !journal.base) await fs.promises.rm(store.shadow.folder, { recursive: true })
      else {
        const steps = new Set(goals.flatMap(({ stretches }) => stretches.map(({ stepId }) => stepId)))
        const last = journal.restorations.at(-1)
        const restorations = journal.restorations.filter(
          (each) => each.stepIds.some((id) => steps.has(id)) || (each === last && each.stepIds.length === 0),
        )
        const kept = { ...journal, goals, restorations }
        const snapshots = snapshotsIn(kept)
        store.save(kept)
        await store.shadow.keepOnly(
          snapshots.map(({ tree }) => tree),
          snapshots.map(({ notes }) => notes),
        )
        store.save({ ...kept, bytes: await store.shadow.measureBytes() })
      }
      return doomed.length
    })
  }

  #open(root: string): ProjectStore {
    const host = this.#host
    const own = [dataFolder(host), configFolder(host)]
      .map((folder) => path.relative(root, fs.existsSync(folder) ? fs.realpathSync(folder) : folder))
      .filter((relative) => !relative.startsWith('..'))
      .map((relative) => `${nameOf(relative || 'checkpoints')}/`)
    const folder = path.join(this.#folder, createHash('sha256').update(root).digest('hex').slice(0, 24))
    return new ProjectStore(folder, { root, own, limits: this.#limits }, host)
  }

  /** Those that can be read. */
  #journals(): Journal[] {
    return (fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder) : []).flatMap((name) => {
      try {
        return readJournal(path.join(this.#folder, name, JOURNAL_FILE)) ?? []
      } catch {
        return []
      }
    })
  }
}
