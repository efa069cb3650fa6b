import path from 'node:path'
import type { Tab } from '../../preload/contract/layout'
import type { Params } from '../../preload/contract/requests'
import { findProject, realPath } from '../agent/project'
import { Malformed } from '../base/failure'
import { expandHome, revealInvisible } from '../base/text'
import { resolveCommit } from '../git/repository'
import { userGit } from '../git/run'
import { findProgram, isUsableFolder } from '../shell/locate'
import { Isolation, NOTHING_TO_CLONE } from './isolation'
import type { Workspace } from './workspace'

/** Opens the tab that a script asks for, or else nothing. A revision gets a clone, so the user's files stay as they are. */
export async function openPane(workspace: Workspace, request: Params<'pane.open'>): Promise<Tab> {
  const { shell, revision, hasNetwork = false } = request
  const { host } = workspace.services
  const cwd = path.resolve(workspace.startFolder, expandHome(request.cwd ?? '', host.home))
  if (!isUsableFolder(cwd))
    throw new Malformed(`The folder ${revealInvisible(cwd)} does not exist or cannot be entered. Name another.`)
  if (shell !== undefined && !findProgram(shell, host))
    throw new Malformed(`Could not find the shell ${revealInvisible(shell)}. Install it, or name another.`)
  await workspace.launcher.prepare()
  const opening = { shell, isInBackground: true, ...(request.cwd !== undefined && { cwd }) }
  if (revision === undefined) return workspace.openTab(opening)

  const project = findProject(realPath(cwd), realPath(host.home))
  if (!project) throw new Malformed(NOTHING_TO_CLONE)
  const commit = await resolveCommit(userGit(project, host), revision)
  const clone = { project, commit, hasNetwork, cwd: realPath(cwd), goal: `At ${commit.slice(0, 7)}` }
  const isolation = await Isolation.create(clone, workspace.services)
  try {
    return workspace.openTab({ ...opening, isolation })
  } catch (error) {
    await isolation.discard()
    throw error
  }
}
