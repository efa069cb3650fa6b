import type { Host } from '../../../main/base/host'
import { listClones } from '../../../main/sandbox/clone-record'
import { configFolder } from '../../../main/storage/folders'
import { SettingsFile } from '../../../main/storage/settings-file'
import { withServices } from '../../../main/workspace/services'
import type { Message } from '../../../preload/contract/conversation'
import type { Settings } from '../../../preload/contract/settings'
import { NO_SPENDING } from '../../../preload/contract/spending'
import { findFault } from './check'
import { pursue, type Limits } from './pursuit'
import { countSteps, endingOf, type Result } from './result'
import { buildProject, withSite } from './site'
import type { Subject } from './subject'
import type { Task } from './task'

export interface Conditions {
  user: Host
  subject: Subject
  shell: string
  limits: Limits
  /** Over the subject's own. */
  settings: Partial<Settings>
  signal: AbortSignal
}

/** Of the user's settings, only what describes the model is taken. Their rules and their shell would skew the figures. */
const ABOUT_THE_MODEL = /^(context\.|model\.(?!(baseUrl|name|chat|goals|suggestions)$))/

/** One task, once, from an empty folder to its verdict. */
export function attempt(
  task: Task,
  { user, subject, shell, limits, settings, signal }: Conditions,
): Promise<{ result: Omit<Result, 'round'>; messages: Message[] }> {
  return withSite(user, async (site) => {
    const { host, project } = site
    await buildProject(site, task)
    const own = Object.entries(subject.settings).filter(([key]) => ABOUT_THE_MODEL.test(key))
    new SettingsFile(configFolder(host)).write({ ...Object.fromEntries(own), ...settings })

    const model = await subject.open(task)
    const args = ['--cwd', project, '--shell', shell, '--', task.goal]
    const start = performance.now()
    const pursuit = await pursue(
      { appRoot: host.appRoot, args, env: { ...host.env, ...model.env } },
      limits,
      signal,
    ).finally(() => model.close?.())
    const seconds = Math.round((performance.now() - start) / 100) / 10

    const { messages, spending } = await withServices(host, async ({ archive, ledger }) => {
      const id = archive.search('')[0]?.id
      return id
        ? { messages: archive.read(id).messages, spending: ledger.of(id) }
        : { messages: [], spending: NO_SPENDING }
    })
    const [clone] = listClones(host)
    const fault = clone ? await findFault(task, clone.folder, host, signal) : 'The goal did not start.'
    const verdict = { task: task.name, grade: task.grade, passed: fault === undefined, fault }
    return {
      result: { ...verdict, ...endingOf(pursuit, messages), ...countSteps(messages), ...spending, seconds },
      messages,
    }
  })
}
