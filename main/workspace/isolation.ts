import fs from 'node:fs'
import type { IsolationInfo } from '../../preload/contract/changes'
import { Failure } from '../base/failure'
import { revealInvisible, summarise, tildeFolder } from '../base/text'
import { carryOver, changesInClone, markBase } from '../checkpoints/clone-changes'
import { listSome } from '../checkpoints/coverage'
import { tryLock } from '../storage/lock'
import type { ProjectStore } from '../checkpoints/project-store'
import { consultRepository } from '../checkpoints/recording'
import type { Job } from '../checkpoints/undoing'
import { listTree } from '../git/entries'
import { lineOf, userGit, type Git } from '../git/run'
import { createClone, discardClone } from '../sandbox/clone'
import { listClones, type Clone } from '../sandbox/clone-record'
import { confinedFiles, type ConfinedFiles } from '../sandbox/confined-files'
import { confinedGit } from '../sandbox/confined-git'
import { keepBranch } from '../sandbox/keep-branch'
import { findSandbox, type Bounds, type Sandbox } from '../sandbox/sandbox'
import type { Confinement } from '../shell/confinement'
import type { Services } from './services'

export const NOTHING_TO_CLONE =
  'An isolated goal needs a project to clone, and the home folder is not one. Go to one with cd.'

/** An isolated goal's clone, with the sandbox that holds whatever runs in it. */
export class Isolation {
  readonly clone: Clone
  readonly git: Git
  readonly #sandbox: Sandbox
  readonly #bounds: Bounds
  readonly #services: Services

  private constructor(clone: Clone, sandbox: Sandbox, services: Services) {
    this.clone = clone
    this.git = confinedGit(clone, sandbox, services.host)
    this.#sandbox = sandbox
    this.#bounds = { writable: clone.folder, hasNetwork: clone.hasNetwork }
    this.#services = services
  }

  /** Throws a Failure, and leaves nothing behind, if there is no sandbox or the project cannot be cloned. */
  static async create(request: Parameters<typeof createClone>[0], services: Services): Promise<Isolation> {
    const sandbox = await findSandbox(services.host)
    const goal = summarise(services.secrets.hider()(request.goal), 200)
    const isolation = new Isolation(await createClone({ ...request, goal }, services.host), sandbox, services)
    try {
      isolation.claim()
      await markBase(isolation.store, isolation.git)
      return isolation
    } catch (error) {
      await isolation.discard()
      throw error
    }
  }

  static async open(id: string, services: Services): Promise<Isolation> {
    const clone = listClones(services.host).find((each) => each.id === id)
    if (!clone)
      throw new Failure(`There is no clone "${summarise(id, 64)}". It may have been applied, kept or discarded.`)
    const isolation = new Isolation(clone, await findSandbox(services.host), services)
    isolation.claim()
    return isolation
  }

  get store(): ProjectStore {
    return this.#services.checkpoints.of(this.clone.folder)
  }

  get confinement(): Confinement {
    return this.#sandbox.confine(this.#bounds)
  }

  get files(): ConfinedFiles {
    return confinedFiles(this.#sandbox.confine({ ...this.#bounds, hasNetwork: false }), this.#services.host.env.PATH)
  }

  get info(): IsolationInfo {
    const { project, folder, branch, hasNetwork } = this.clone
    const { home } = this.#services.host
    return {
      project: tildeFolder(project, home),
      clone: tildeFolder(folder, home),
      branch,
      hasNetwork,
      sandbox: this.#sandbox.name,
    }
  }

  permits(access: 'read' | 'write', realPath: string): boolean {
    return access === 'read'
      ? this.#sandbox.mayRead(realPath, this.#bounds)
      : this.#sandbox.mayWrite(realPath, this.#bounds)
  }

  /** Of the last goal in the clone. */
  async readConversationId(): Promise<string | undefined> {
    return (await this.store.peek()).goals.at(-1)?.conversationId
  }

  /** The restore that brings the clone's changes to the project. */
  async applying(): Promise<Job> {
    const conversationId = (await this.readConversationId()) ?? ''
    const { checkpoints, host } = this.#services
    const store = checkpoints.of(this.clone.project)
    return {
      store,
      choose: async () => {
        const startCommit = await consultRepository(store, userGit(store.root, host))
        const goal = { conversationId, text: this.clone.goal, startCommit }
        const changes = await carryOver(this.store, store)
        return { changes, notes: await this.describeLeftovers(), record: { kind: 'goal', goal } }
      },
    }
  }

  /** The clone stays until it is discarded. `leftovers` are as for `describeLeftovers`, with what git would not take. */
  async keep(): Promise<{ branch: string; leftovers: string[] }> {
    const { host } = this.#services
    const branch = await keepBranch(this.clone, this.#sandbox, host)
    const kept = await listTree(userGit(this.clone.project, host), `refs/heads/${branch}`)
    const { changes } = await this.readChanges()
    const missing = changes.flatMap(({ name, to }) => (to?.blob && !kept.has(name) ? name : []))
    const leftovers = await this.describeLeftovers()
    if (missing.length > 0) leftovers.push(`Not on the branch, being ignored or in a submodule: ${listSome(missing)}.`)
    return { branch, leftovers }
  }

  readChanges(): ReturnType<typeof changesInClone> {
    return this.store.use((journal) => changesInClone(this.store, journal))
  }

  /** Sentences on what neither Apply nor Keep takes along. While there are any, only Discard deletes the clone. */
  async describeLeftovers(): Promise<string[]> {
    const refs = await this.git([
      'for-each-ref',
      '--no-merged=HEAD',
      '--format=%(refname:short)',
      'refs/heads',
      'refs/stash',
    ])
      // The agent may have wrecked the repository.
      .then(lineOf, () => undefined)
    const { stranded } = await this.readChanges()
    return [
      stranded.length > 0 &&
        `Only in the clone, being ignored, huge or a repository of its own: ${listSome(stranded)}.`,
      refs === undefined && "The clone's other branches could not be checked.",
      !!refs && `Only in the clone, on another branch or in the stash: ${summarise(revealInvisible(refs), 200)}.`,
    ].filter((sentence) => sentence !== false)
  }

  /** Keeps other processes from ending the clone under a goal. Throws a Failure if one of them has it. */
  claim(): void {
    if (!tryLock(this.#claimFile)) throw new Failure('That clone is open in another Pilotfish. End it there.')
  }

  release(): void {
    fs.rmSync(this.#claimFile, { force: true })
  }

  get #claimFile(): string {
    return `${this.store.shadow.folder}.claim`
  }

  async discard(): Promise<void> {
    this.claim()
    await discardClone(this.clone, this.#services.host)
    await this.#services.checkpoints.forgetProject(this.clone.folder)
    this.release()
  }
}
