import { app } from 'electron'
import type { Host } from '../base/host'
import { log } from '../base/log'
import { followSettings } from '../remote/remote-access'
import { withLoginPath } from '../shell/login-path'
import { keepLog } from '../storage/log-file'
import type { Bounds } from '../storage/session-format'
import { answerLaunches, ringRunningApp } from '../cli/doorbell'
import { toWorkspaceOptions, wantsOnlyATab, type LaunchFlags } from '../cli/launch-options'
import { folderOf } from '../workspace/saved-tabs'
import { SessionKeeper } from '../workspace/session-keeper'
import { Workspace } from '../workspace/workspace'
import { serveContract } from './ipc'
import { declarePageScheme, servePageScheme } from './page-scheme'
import { guardQuit } from './quit'
import { Windows } from './windows'

/** Call before Electron is ready. */
export async function startApp(host: Host, flags: LaunchFlags, command?: string[]): Promise<void> {
  const options = toWorkspaceOptions(flags, host)
  // A dock or a launcher starts programs in the root folder.
  if (!flags.cwd && options.cwd === '/') options.cwd = host.home

  keepLog(host, flags.verbose)
  declarePageScheme()
  // Electron's own handler shows a modal box, which would freeze every shell.
  process.on('uncaughtException', (error) => log.error(error))
  if (wantsOnlyATab(flags, command) && (await ringRunningApp(host, options.cwd))) return app.exit()

  const [withPath] = await Promise.all([withLoginPath(host), app.whenReady()])
  const workspace = new Workspace(withPath, options)
  // A window for one command is no part of the user's session, and leaves the port to the one that is.
  const keeper = command ? undefined : new SessionKeeper(workspace)
  const windows = new Windows(workspace, keeper?.bounds ?? new Map<string, Bounds>())
  servePageScheme(host.appRoot)
  serveContract(workspace, windows)
  const stopServing = command ? undefined : followSettings(workspace)
  const openTab = (cwd: string) => {
    const { front } = windows
    workspace.openTab({ cwd, beside: front && workspace.tabs.inWindow(front.id).at(-1)?.id })
    front?.perform('focus')
  }
  const stopAnswering = command ? undefined : await answerLaunches(host, openTab)
  guardQuit(workspace, windows, async () => {
    stopAnswering?.()
    await stopServing?.()
    await keeper?.close()
  })
  await workspace.launcher.prepare()
  await keeper?.start()

  // Beside what has come back, the command line gets the tab that it asks for.
  const isElsewhere = options.cwd !== host.home && !workspace.panes.some((pane) => folderOf(pane) === options.cwd)
  if (workspace.panes.length > 0 && !isElsewhere && !options.shell && !options.size) return
  windows.size = options.size
  workspace.openTab({ command, cwd: flags.cwd ? workspace.startFolder : undefined, isInNewWindow: true })
}
