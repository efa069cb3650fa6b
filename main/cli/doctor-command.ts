import { explain, Failure } from '../base/failure'
import type { Host } from '../base/host'
import { stripControls } from '../base/text'
import { waitUntil } from '../base/wait'
import { GitMissing, lineOf, userGit } from '../git/run'
import { findSandbox } from '../sandbox/sandbox'
import { EDITOR_OFF } from '../shell/launch-plan'
import type { LaunchFlags } from './launch-options'
import { testChoice } from '../workspace/model-setup'
import { Workspace } from '../workspace/workspace'
import { checkedOptions } from './checked-options'
import { EXIT_NOT_REACHED } from './exit-status'

const PROMPT_TIMEOUT_MS = 15_000
const OLDEST_GIT = [2, 25] as const

/** Each tries the real thing. It returns what it found, or throws a Failure that says how to mend it. */
const CHECKS: Record<string, (workspace: Workspace) => Promise<string> | string> = {
  Files: checkFiles,
  Shell: checkShell,
  Model: checkModel,
  git: checkGit,
  Sandbox: async ({ services }) => `${(await findSandbox(services.host)).name} can isolate a goal.`,
}

/** Returns the exit status. */
export async function doctor(flags: LaunchFlags, host: Host): Promise<number> {
  const workspace = new Workspace(host, { ...checkedOptions(flags, host), isUnattended: true })
  let status = 0
  try {
    for (const [name, check] of Object.entries(CHECKS)) {
      const report = (verdict: string, text: string) =>
        console.log(verdict.padEnd(6) + name.padEnd(9) + stripControls(text))
      try {
        report('ok', await check(workspace))
      } catch (error) {
        report('mend', explain(error))
        status = EXIT_NOT_REACHED
      }
    }
  } finally {
    await workspace.close()
  }
  return status
}

function checkFiles({ services }: Workspace): string {
  const problems = services.problems()
  if (problems.length > 0) throw new Failure(problems.join(' '))
  return 'The settings, the prompts and the database can be read.'
}

async function checkShell(workspace: Workspace): Promise<string> {
  await workspace.launcher.prepare()
  const { terminal } = workspace.pane(workspace.openTab().paneId)
  const { tracker } = terminal
  // One with hooks that is merely slow counts as unintegrated until its first prompt.
  const isDecided = () =>
    tracker.isEditing || tracker.state.kind === 'exited' || terminal.shell?.plan.integration.kind === 'none'
  await waitUntil(tracker.onChange, isDecided, { timeoutMs: PROMPT_TIMEOUT_MS })
  const { state } = tracker
  const { shellName, dialect } = terminal
  if (tracker.isEditing && dialect) return `${shellName} reports its prompts and commands.`
  if (terminal.shell?.stack.front.isEditorOff) throw new Failure(EDITOR_OFF)
  const cause = 'reason' in state ? state.reason : `${shellName} has no line editor that Pilotfish can work with.`
  const remedy = dialect
    ? 'Look in its start-up files for a line that waits for input, exits, or replaces the shell, such as exec tmux.'
    : 'For suggestions and goals, choose bash 4.4 or later, zsh, fish or PowerShell in Settings.'
  throw new Failure(`${cause} ${remedy}`)
}

function checkModel({ configuration, services }: Workspace): Promise<string> {
  if (configuration.read().models.chat) return testChoice(configuration.model('chat'), services)
  throw new Failure(
    'None is set up, so questions and goals are off. Connect one in the side panel, or see: pilotfish model',
  )
}

async function checkGit({ services: { host } }: Workspace): Promise<string> {
  const remedy = `Review and undo need git ${OLDEST_GIT.join('.')} or later. Install it from your system's packages.`
  const version = await userGit(
    host.home,
    host,
  )(['--version']).then(lineOf, (error: unknown) => {
    throw error instanceof GitMissing ? new Failure(`${error.message} ${remedy}`) : error
  })
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? []
  if ((major - OLDEST_GIT[0] || minor - OLDEST_GIT[1]) < 0) throw new Failure(`This is ${version}. ${remedy}`)
  return `${version} can keep snapshots.`
}
