import fs from 'node:fs'
import path from 'node:path'
import type { Tab } from '../../preload/contract/layout'
import { findProject, realPath } from '../agent/project'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { onRequestToEnd } from '../base/signals'
import { Isolation, NOTHING_TO_CLONE } from '../workspace/isolation'
import type { LaunchFlags } from './launch-options'
import { Workspace } from '../workspace/workspace'
import { checkedOptions } from './checked-options'
import { announceClone, endIsolatedGoal, type Ending } from './clone-command'
import { EXIT_INTERRUPTED, EXIT_NOT_REACHED, EXIT_WRONG_CALL } from './exit-status'
import { printAsJson, printAsText } from './goal-output'
import { superviseOnTerminal } from './goal-prompts'

export interface GoalFlags extends LaunchFlags {
  auto?: boolean
  json?: boolean
  isolated?: boolean
  network?: boolean
  then?: Ending
}

/** Wide, so that programs which cut their output to the terminal's width keep more of it for the model. */
const SIZE = { cols: 160, rows: 50 }

/** Pursues a goal in a pane that no view is attached to. Returns the exit status. */
export async function runGoal(goal: string, flags: GoalFlags, host: Host): Promise<number> {
  if (!goal.trim())
    throw new Failure('The goal is empty. Say what should be done, as in: pilotfish goal "fix the tests"')
  if (!flags.isolated && (flags.network ?? flags.then)) throw new Failure('--network and --then need --isolated.')
  const options = checkedOptions(flags, host)
  const workspace = new Workspace(host, { ...options, size: SIZE, isUnattended: true })
  try {
    await workspace.launcher.prepare()
    if (!flags.isolated) return await pursue(workspace, workspace.openTab(), goal, flags)
    const cwd = realPath(options.cwd)
    const project = findProject(cwd, realPath(host.home))
    if (!project) throw new Failure(NOTHING_TO_CLONE)
    if (flags.then === 'keep' && !fs.existsSync(path.join(project, '.git')))
      throw new Failure(`${project} is not a git repository, so it cannot keep a branch. Use --then apply.`)
    const isolation = await Isolation.create(
      { project, cwd, goal, hasNetwork: flags.network ?? false },
      workspace.services,
    )
    announceClone(isolation, flags)
    const status = await pursue(workspace, workspace.openTab({ isolation }), goal, flags).catch(
      async (error: unknown) => {
        await isolation.discard()
        throw error
      },
    )
    // Work that was stopped or failed is never applied unseen.
    const isEnded = await endIsolatedGoal(
      isolation,
      status === 0 || flags.then !== 'apply' ? flags.then : undefined,
      flags,
    )
    return status || (isEnded ? 0 : EXIT_NOT_REACHED)
  } finally {
    await workspace.close()
  }
}

async function pursue(workspace: Workspace, tab: Tab, goal: string, flags: GoalFlags): Promise<number> {
  const pane = workspace.pane(tab.paneId)
  const { assistant } = pane
  const stopListening = onRequestToEnd(() => assistant.stop())
  // Whoever read the output, such as `head`, has gone, so nobody is watching the goal any more.
  process.stdout.on('error', () => assistant.stop())
  try {
    const { state } = pane.terminal.tracker
    if (state.kind === 'exited') throw new Failure(state.reason)
    const { models } = workspace.configuration.read()
    // With no model, the first problem is the reason why the goal fails.
    for (const problem of models.goals ? workspace.services.problems() : []) console.error(problem)
    if (flags.json) printAsJson(pane)
    else printAsText(pane)
    superviseOnTerminal(pane)
    if (flags.auto) assistant.level = 'auto'

    const end = await (await assistant.submit({ intent: 'goal', text: goal })).outcome
    switch (end.kind) {
      case 'finished':
        return end.success ? 0 : EXIT_NOT_REACHED
      case 'limit':
        return EXIT_NOT_REACHED
      case 'stopped':
        return EXIT_INTERRUPTED
      default:
        return EXIT_WRONG_CALL
    }
  } finally {
    await workspace.closeTab(tab.id)
    stopListening()
  }
}
