import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { Failure, messageOf, systemCode } from '../base/failure'
import type { Host } from '../base/host'
import { log } from '../base/log'
import { isInside } from '../base/paths'
import { userGit } from '../git/run'
import { nearestFolder } from '../shell/locate'
import { enclosureOf, recordOf, saveRecord, type Clone } from './clone-record'
import { answerOf, buildRepository } from './clone-repository'
import { eventualPathOf } from './disk'

const MAX_SLUG_CHARS = 40

/** `project` is the top of a repository or a plain folder, and `cwd` is where the user is in it. */
type CloneRequest = Pick<Clone, 'project' | 'goal' | 'hasNetwork'> & { cwd: string; commit?: string }

/** A private copy of the project as it is now, or as it was at a commit, on a branch of its own. A failure leaves nothing behind. */
export async function createClone(
  { cwd, goal, hasNetwork, commit, ...request }: CloneRequest,
  host: Host,
): Promise<Clone> {
  const project = eventualPathOf(path.resolve(request.project))
  if (isInside(eventualPathOf(host.home), project)) {
    throw new Failure(`An isolated goal cannot clone all of ${project}. Change to a project's folder first.`)
  }
  const id = randomBytes(4).toString('hex')
  const enclosure = enclosureOf(id, host)
  const folder = path.join(enclosure, path.basename(project))
  const isRepository = fs.existsSync(path.join(project, '.git'))
  // A branch cannot also be a folder of branches.
  const isPrefixTaken =
    isRepository && (await answerOf(userGit(project, host), ['rev-parse', '-q', '--verify', 'refs/heads/pilotfish']))
  const branch = `pilotfish${isPrefixTaken ? '-' : '/'}${slugOf(goal)}-${id}`
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    const destination = { project, folder, branch, isRepository }
    const built = await buildRepository(destination, host, commit)
    const startFolder = counterpartOf(eventualPathOf(cwd), project, folder)
    const clone = { id, goal, hasNetwork, startFolder, ...destination, ...built, createdAt: Date.now() }
    saveRecord(clone, host)
    return clone
  } catch (error) {
    await removeTree(enclosure).catch(log.error)
    if (!systemCode(error)) throw error
    throw new Failure(`Could not clone ${project} (${messageOf(error)}). Check its permissions and the disk.`)
  }
}

/** Call once the clone's shell has ended. The record goes last, so that a clone that will not go stays listed. */
export async function discardClone({ id }: Clone, host: Host): Promise<void> {
  const enclosure = enclosureOf(id, host)
  try {
    await removeTree(enclosure)
    fs.rmSync(recordOf(enclosure), { force: true })
  } catch (error) {
    throw new Failure(`Could not remove ${enclosure} (${messageOf(error).trim()}). Remove it by hand.`)
  }
}

/** The system's own programs follow no link, and reach paths that are too long for Node. */
export async function removeTree(folder: string): Promise<void> {
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, [...args, folder])
  // Only a read-only folder stops rm, and the second attempt reports whatever chmod could not mend.
  await run('rm', '-rf').catch(async () => {
    await run('chmod', '-R', 'u+rwX').catch(() => undefined)
    await run('rm', '-rf')
  })
}

/** The folder may be ignored, and so missing from the clone, or be borrowed, and so lead back out of it. */
function counterpartOf(cwd: string, project: string, folder: string): string {
  if (!isInside(cwd, project)) return folder
  const counterpart = eventualPathOf(nearestFolder(path.join(folder, path.relative(project, cwd))))
  return isInside(counterpart, folder) ? counterpart : folder
}

function slugOf(goal: string): string {
  const plain = goal.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const words = plain.match(/[a-z\d]+/g) ?? ['goal']
  return words.join('-').slice(0, MAX_SLUG_CHARS).replace(/-$/, '')
}
