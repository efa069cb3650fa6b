import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { findProgram, isUsableFolder } from '../shell/locate'
import { toWorkspaceOptions, type LaunchFlags } from './launch-options'
import type { WorkspaceOptions } from '../workspace/workspace'

/** With a terminal to complain on, a wrong folder or shell is refused before anything starts. */
export function checkedOptions(flags: LaunchFlags, host: Host): WorkspaceOptions {
  const options = toWorkspaceOptions(flags, host)
  if (!isUsableFolder(options.cwd)) {
    throw new Failure(`The folder ${options.cwd} does not exist or cannot be entered. Name another with --cwd.`)
  }
  if (options.shell !== undefined && !findProgram(options.shell, host)) {
    throw new Failure(`Could not find the shell ${options.shell}. Install it, or name another with --shell.`)
  }
  return options
}
