import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { stripControls, summarise } from '../base/text'
import { userGit, type Git } from '../git/run'
import type { Clone } from './clone-record'
import { answerOf, commitEverything } from './clone-repository'
import { confinedGit } from './confined-git'
import type { Sandbox } from './sandbox'

const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/
const MAX_SUBJECT_CHARS = 72

export class NothingToKeep extends Failure {}

/** Commits what is left in the clone, and makes its HEAD a new branch of the user's repository. Resolves to its name. */
export async function keepBranch(clone: Clone, sandbox: Sandbox, host: Host): Promise<string> {
  const { project, base } = clone
  if (!clone.isRepository) {
    throw new Failure(`${project} is not a git repository, so it cannot keep a branch. Use Apply instead.`)
  }
  const inside = confinedGit(clone, sandbox, host)
  await commitEverything(inside, messageFor(clone.goal))
  const tip = await answerOf(inside, ['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'])
  if (!tip || tip === base)
    throw new NothingToKeep('The goal changed nothing, so there is no branch to keep. Use Discard.')
  if (!OBJECT_ID.test(tip)) throw new Failure("The clone's repository is damaged. Use Apply instead.")

  // A bare pack and not a bundle around it, because git before 2.46 takes in a bundle's objects unchecked.
  const pack = await inside(['pack-objects', '--quiet', '--revs', '--stdout'], {
    input: base ? `${tip}\n^${base}\n` : `${tip}\n`,
  })
  const git = userGit(project, host)
  await git(['index-pack', '--stdin', '--strict'], { input: pack })
  await git(['rev-list', '--quiet', '--objects', `${tip}^{commit}`, '--not', '--all'])
  return createBranch(git, clone.branch, tip)
}

async function createBranch(git: Git, wanted: string, tip: string): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const branch = attempt === 1 ? wanted : `${wanted}-${attempt}`
    const ref = `refs/heads/${branch}`
    const existing = await answerOf(git, ['rev-parse', '--quiet', '--verify', ref])
    if (existing && existing !== tip) continue
    // The empty old value makes git refuse if the branch has appeared meanwhile.
    if (!existing) await git(['update-ref', '-m', 'pilotfish: keep an isolated goal', ref, tip, ''])
    return branch
  }
}

function messageFor(goal: string): string {
  const whole = stripControls(goal).trim() || 'An isolated goal'
  const subject = summarise(whole, MAX_SUBJECT_CHARS)
  return subject === whole ? subject : `${subject}\n\n${whole}`
}
