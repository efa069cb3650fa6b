import fs from 'node:fs'
import path from 'node:path'
import { realPath } from '../agent/project'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { revealInvisible } from '../base/text'
import { changesIn, stretchesFor } from '../checkpoints/agent-changes'
import { openStretches, type GoalRecord } from '../checkpoints/journal'
import type { ProjectStore } from '../checkpoints/project-store'
import { redoing, undoingOf, withCommitsNoted, type Job } from '../checkpoints/undoing'
import { userGit } from '../git/run'
import { toWorkspaceOptions, type LaunchFlags } from './launch-options'
import { withServices, type Services } from '../workspace/services'
import { EXIT_NOT_REACHED } from './exit-status'
import { printChanges } from './print-changes'
import { restoreOnTerminal, type RestoreFlags } from './restore-dialogue'

export interface DiffFlags extends LaunchFlags {
  /** How many goals before the last. */
  back?: number
}

export interface UndoFlags extends DiffFlags, RestoreFlags {
  redo?: boolean
}

export function showDiff(flags: DiffFlags, host: Host): Promise<number> {
  return withServices(host, async (services) => {
    const { store, goal } = await findLastGoal(flags, services)
    const { standing, notes } = await changesIn(store, await store.peek(), goal.stretches)
    console.error(headingOf(goal))
    await printChanges(store, standing, notes)
    return 0
  })
}

export function undo(flags: UndoFlags, host: Host): Promise<number> {
  return withServices(host, async (services) => {
    const { store, goal } = await findLastGoal(flags, services)
    const choose: Job['choose'] = async (journal) => {
      if (flags.redo) return redoing(store, journal)
      const stretches = stretchesFor(journal, { goalId: goal.id })
      if (openStretches(journal).some((open) => stretches.includes(open)))
        throw new Failure('That goal is still at work. Wait for it, or stop it.')
      return withCommitsNoted(
        await undoingOf(store, journal, stretches, 'the goal'),
        goal,
        store.root,
        userGit(store.root, host),
      )
    }
    if (!flags.redo) console.log(headingOf(goal))
    return (await restoreOnTerminal({ store, choose }, flags)) ? 0 : EXIT_NOT_REACHED
  })
}

/** In the nearest project that has had one. The folder need not exist, since the goal may have deleted it. */
async function findLastGoal(flags: DiffFlags, services: Services): Promise<{ store: ProjectStore; goal: GoalRecord }> {
  const cwd = realPath(toWorkspaceOptions(flags, services.host).cwd)
  for (let folder = cwd; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const store = services.checkpoints.of(folder)
    const { goals } = await store.peek()
    const goal = goals.at(-1 - (flags.back ?? 0))
    if (goal) return { store, goal }
    if (goals.length > 0)
      throw new Failure(`That project has no goal so far back. The oldest is --back ${goals.length - 1}.`)
    if (fs.existsSync(path.join(folder, '.git'))) break
  }
  throw new Failure(`No goal has snapshots in ${revealInvisible(cwd)}. Name the folder that it ran in with --cwd.`)
}

function headingOf({ text, at, stretches }: GoalRecord): string {
  const hint = stretches.length > 0 ? '' : '\nIt changed no file. For an earlier goal, use --back N.'
  return `Goal of ${new Date(at).toLocaleString()}: ${revealInvisible(text)}${hint}`
}
