import os from 'node:os'
import path from 'node:path'
import type { Host } from '../base/host'
import { isInside } from '../base/paths'
import { scriptFolder } from '../shell/launch-plan'
import { cloneAt } from './clone-record'
import { credentialPaths } from './credentials'
import { entriesOf, eventualPathOf, realPathOf, statsOf, textOf } from './disk'
import { inOrder, type Access, type Rule } from './rules'

const TEMPORARY_AND_RUN = ['/tmp', '/var/tmp', '/run', '/var/run']

/** The rules for a sandbox around `writable`, as the disk is now. The shell and the file tools are both held to them. */
export function surveyRules(writable: string, host: Host): Rule[] {
  const { env } = host
  const home = eventualPathOf(host.home)
  const project = cloneAt(writable)?.project
  const real = (files: (string | undefined)[]) =>
    files.flatMap((file) => (file && path.isAbsolute(file) ? eventualPathOf(file) : []))
  const rules = (access: Access, files: string[]) => files.map((file) => ({ path: file, access }))

  const completions = path.join(env.XDG_DATA_HOME || path.join(home, '.local/share'), 'fish/generated_completions')
  // Named because they may lie inside a folder that is replaced or hidden.
  const needed = real([home, project, scriptFolder(host), env.ZDOTDIR, env.XDG_CONFIG_HOME, completions])
  // The project's .git may have a token in the address of a remote.
  const secret = real([...credentialPaths(host), ...(project ? gitFoldersOf(project) : [])])
  const replaced = real([...TEMPORARY_AND_RUN, os.tmpdir(), env.TMPDIR, env.XDG_RUNTIME_DIR])
  // A variable may name the home folder or the root by mistake, and history is often a link to /dev/null.
  const mayHide = (file: string) => !isInside(home, file) && !isInside(file, '/dev')
  const mayReplace = (folder: string) => folder !== '/' && folder !== home && !isInside(folder, '/dev')
  return inOrder([
    ...rules('read', needed),
    ...rules('hidden', [...secret, ...secret.flatMap(linkedFiles)].filter(mayHide)),
    ...rules('private', replaced.filter(mayReplace)),
    { path: writable, access: 'write' },
  ])
}

/** In a worktree or a submodule, .git is a file that leads to them. */
function gitFoldersOf(project: string): string[] {
  const dotGit = path.join(project, '.git')
  const own = path.resolve(project, /^gitdir: (.+)/.exec(textOf(dotGit))?.[1] ?? dotGit)
  return [dotGit, own, path.resolve(own, textOf(path.join(own, 'commondir')).trim())]
}

/** Dotfile managers link single files, such as ~/.aws/credentials, to a folder of their own. */
function linkedFiles(folder: string): string[] {
  return entriesOf(folder)
    .flatMap((entry) => (entry.isSymbolicLink() ? (realPathOf(path.join(folder, entry.name)) ?? []) : []))
    .filter((file) => statsOf(file)?.isFile())
}
