import path from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { MAX_SIZE, type Size } from '../../preload/contract/pane'
import type { Host } from '../base/host'
import type { WorkspaceOptions } from '../workspace/workspace'

/** The flags as commander parses them. The command line and the desktop app both take these. */
export interface LaunchFlags {
  cwd?: string
  shell?: string
  size?: Size
  verbose?: boolean
}

export function addShellFlags(command: Command): Command {
  return command
    .option('--cwd <dir>', 'the folder to start in')
    .option('--shell <path>', 'the shell to run, in place of your login shell')
}

export function addVerboseFlag(command: Command): Command {
  return command.option('--verbose', 'add detail to the log, and print it too')
}

export function addWindowFlags(command: Command): Command {
  return addVerboseFlag(addShellFlags(command)).addOption(
    new Option('--size <colsxrows>', "the terminal's size, such as 120x40").argParser(parseSize),
  )
}

/** Everything after `-e` is the command to run, flags and all, so it is taken off before any parser sees it. */
export function splitAtCommand(args: string[]): { flags: string[]; command?: string[] } {
  const index = args.indexOf('-e')
  return index < 0 || index === args.length - 1
    ? { flags: args }
    : { flags: args.slice(0, index), command: args.slice(index + 1) }
}

export function toWorkspaceOptions({ cwd, shell, size }: LaunchFlags, host: Host): WorkspaceOptions {
  const base = launchFolder(host)
  return {
    cwd: path.resolve(base, cwd ?? ''),
    shell: shell?.includes('/') && !shell.startsWith('~') ? path.resolve(base, shell) : shell,
    size,
  }
}

function launchFolder({ env, home }: Host): string {
  // `npm start` moves to the project's root, and notes here where the user was.
  if (env.npm_lifecycle_event === 'start' && env.INIT_CWD) return env.INIT_CWD
  try {
    return process.cwd()
  } catch {
    return env.PWD ?? home
  }
}

function parseSize(text: string): Size {
  const [cols = 0, rows = 0] = /^(\d+)x(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (cols < 2 || cols > MAX_SIZE.cols || rows < 1 || rows > MAX_SIZE.rows) {
    throw new InvalidArgumentError(`Give columns and rows, such as 120x40, up to ${MAX_SIZE.cols}x${MAX_SIZE.rows}.`)
  }
  return { cols, rows }
}

/** A launch that asks for no more than a folder gets a tab in the app that is running, if one is. */
export function wantsOnlyATab({ shell, size, verbose }: LaunchFlags, command?: string[]): boolean {
  return !shell && !size && !verbose && !command
}
