import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { promisify } from 'node:util'
import type { Host } from '../base/host'
import { onRequestToEnd } from '../base/signals'
import { ringRunningApp } from './doorbell'
import { wantsOnlyATab, type LaunchFlags } from './launch-options'
import { checkedOptions } from './checked-options'
import { serve } from './serve-command'

/** The `electron` package downloads its binary, about 100 MB, when it is first asked for it. */
const DOWNLOAD_TIMEOUT_MS = 300_000
const CHECK_TIMEOUT_MS = 30_000

/** Opens the desktop app or, where that cannot be had, says why and serves the browser view. */
export async function openDesktop(flags: LaunchFlags, command: string[] | undefined, host: Host): Promise<number> {
  const { cwd, shell, size } = checkedOptions(flags, host)
  if (wantsOnlyATab(flags, command) && (await ringRunningApp(host, cwd))) return 0
  const electron = await findElectron(host)
  if ('obstacle' in electron) {
    console.log(`${electron.obstacle}, so Pilotfish is serving its browser view instead.`)
    return serve(flags, host, command)
  }

  const args = [
    ...sandboxFlags(),
    host.appRoot,
    `--cwd=${cwd}`,
    ...(shell ? [`--shell=${shell}`] : []),
    ...(size ? [`--size=${size.cols}x${size.rows}`] : []),
    ...(flags.verbose ? ['--verbose'] : []),
    ...(command ? ['-e', ...command] : []),
  ]
  const child = spawn(electron.file, args, { stdio: 'inherit', env: electronEnvironment(host) })
  const stopForwarding = onRequestToEnd((signal) => child.kill(signal))
  await once(child, 'exit')
  stopForwarding()
  return child.exitCode ?? 1
}

async function findElectron(host: Host): Promise<{ file: string } | { obstacle: string }> {
  const { env, platform, appRoot } = host
  if (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return { obstacle: 'There is no display' }

  // In a process of its own, so that a failed download cannot fill the screen or hang this one.
  const printed = await output(process.execPath, ['-p', 'require("electron")'], appRoot, host, DOWNLOAD_TIMEOUT_MS)
  const file = printed?.trim().split('\n').at(-1)
  if (!file || !fs.existsSync(file)) return { obstacle: "Electron's binary could not be downloaded" }
  // Only on Linux does Electron need system libraries and a sandbox helper that may be missing.
  const runs =
    platform !== 'linux' || (await output(file, ['--version', ...sandboxFlags()], appRoot, host, CHECK_TIMEOUT_MS))
  return runs ? { file } : { obstacle: `Electron cannot start here (run ${file} to see why)` }
}

async function output(file: string, args: string[], cwd: string, host: Host, timeout: number) {
  const options = { cwd, env: electronEnvironment(host), timeout, killSignal: 'SIGKILL' } as const
  return (await promisify(execFile)(file, args, options).catch(() => undefined))?.stdout
}

/** Chromium refuses to start as root with its process sandbox on. Everyone else keeps it. */
function sandboxFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : []
}

/** Editors built on Electron leave this set in their terminals, and it would turn the app into plain Node. */
function electronEnvironment({ env }: Host): NodeJS.ProcessEnv {
  return { ...env, ELECTRON_RUN_AS_NODE: undefined }
}
