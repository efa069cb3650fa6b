import path from 'node:path'
import type { Host } from '../base/host'
import { dialectOf, programName, type Dialect } from './dialect'
import { shellEnvironment } from './environment'
import { quote } from './quoting'
import { planWindowsShell } from './windows-launch'

export interface LaunchPlan {
  file: string
  args: string[]
  env: Record<string, string>
  integration:
    /** `exchangeKey` takes the place of the usual key that asks the line editor for its line. */
    | { kind: 'hooks'; dialect: Dialect; exchangeKey?: string }
    /** Marks come from the prompt alone. `reason` says why all that needs a line editor is off. */
    | { kind: 'prompt'; reason: string }
    | { kind: 'none'; reason: string }
}

export interface LaunchRequest {
  /** The program's full path. */
  file: string
  /** With arguments, even none, the program is run as given instead of as a login shell. */
  args?: string[]
  cwd: string
  /** Set on purpose, so none of it is dropped as something that the app inherited. */
  env?: Record<string, string>
  /** The private folder through which the hooks get their nonce. */
  mailbox: string
}

/** On Unix, .NET would take a key with a semicolon in it for the report of the cursor's place that it may be waiting for. */
const F20 = '\x1b[34~'

/** How to start a login shell that loads our hooks after the user's own files, none of which is touched. */
export function planLaunch({ file, args, cwd, env: given, mailbox }: LaunchRequest, host: Host): LaunchPlan {
  const env = shellEnvironment(host, given)
  const plain = (plainArgs: string[], reason: string): LaunchPlan => ({
    file,
    args: plainArgs,
    env,
    integration: { kind: 'none', reason },
  })
  const onWindows = host.platform === 'win32' && planWindowsShell(file, args, cwd, host)
  if (onWindows) {
    const reason = `On Windows, shell integration works in PowerShell, and this is ${onWindows.title}.`
    return { ...plain(onWindows.args, reason), env: { ...env, ...onWindows.env } }
  }
  if (args) return plain(args, `This tab runs ${programName(file)} directly.`)
  // Apple ships bash 3.2, which has no hook for the start of a command and ignores ENV.
  if (host.platform === 'darwin' && file === '/bin/bash') return plain(['-l'], OLD_BASH)
  const dialect = dialectOf(file)
  const name = programName(file)
  if (!dialect && !/^(da|a)?sh$/.test(name))
    return plain(['-l'], `Shell integration works in bash, zsh, fish, PowerShell and sh, and this is ${name}.`)

  const injection = inject(dialect ?? 'sh', host, env)
  return {
    file,
    args: injection.args,
    env: { ...env, ...injection.env, PILOTFISH_MAILBOX: mailbox },
    integration: dialect
      ? { kind: 'hooks', dialect, ...(dialect === 'powershell' && host.platform !== 'win32' && { exchangeKey: F20 }) }
      : { kind: 'prompt', reason: `This is ${name}, which has no line editor that Pilotfish can use.` },
  }
}

/** Whether the shell's prompt takes a bracketed paste, also at a moment when it has not asked for one. */
export function takesBracketedPaste(plan: LaunchPlan | undefined): boolean {
  return plan?.integration.kind === 'hooks' && plan.integration.dialect !== 'powershell'
}

/** A shell cannot read inside Electron's archive, so the package keeps the scripts beside it. */
export function scriptFolder({ appRoot }: Host): string {
  return path.join(appRoot.replace(/\.asar$/, '.asar.unpacked'), 'assets', 'shell')
}

export const OLD_BASH = 'Shell integration needs bash 4.4 or later.'
export const EDITOR_OFF = 'The line editor is off. Run "set -o emacs" in bash, or "setopt zle" in zsh.'

/** By the field of an `unsupported` mark. */
export const OBSTACLES = new Map([
  ['constrained', 'Shell integration cannot run while PowerShell is in constrained language mode.'],
  ['no-line-editor', 'Shell integration needs the PSReadLine module, which this PowerShell has not loaded.'],
])

function inject(dialect: Dialect | 'sh', host: Host, env: Record<string, string>): Pick<LaunchPlan, 'args' | 'env'> {
  const scripts = scriptFolder(host)
  /** Takes over a variable, keeping the user's value where the script will find it and put it back. */
  const borrow = (name: string, value: string) => ({
    [name]: value,
    ...(env[name] !== undefined && { [`PILOTFISH_USER_${name}`]: env[name] }),
  })
  // Shells expand ENV as if it stood in double quotes.
  const asEnv = (script: string) => borrow('ENV', path.join(scripts, script).replace(/[$`\\]/g, '\\$&'))
  switch (dialect) {
    case 'bash':
      // In POSIX mode a login shell reads ENV and nothing else. Unlike --init-file, this keeps it a true login shell.
      return { args: ['--login', '--posix'], env: asEnv('pilotfish.bash') }
    case 'sh':
      return { args: ['-i'], env: asEnv('pilotfish.sh') }
    case 'powershell': {
      // As text, because by default Windows PowerShell runs no script file, and the user's policy should stay as it is.
      const load = `Invoke-Expression (Get-Content -Raw -LiteralPath ${quote(path.join(scripts, 'pilotfish.ps1'), dialect)})`
      return { args: [...(host.platform === 'win32' ? [] : ['-Login']), '-NoExit', '-Command', load], env: {} }
    }
    case 'zsh':
      return { args: ['-l'], env: borrow('ZDOTDIR', path.join(scripts, 'zsh')) }
    case 'fish':
      return {
        args: ['-l', '--init-command', `source ${quote(path.join(scripts, 'pilotfish.fish'), 'fish')}`],
        env: {},
      }
  }
}
