import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { revealInvisible } from '../base/text'
import { compareChanges } from '../checkpoints/comparison'
import { listClones } from '../sandbox/clone-record'
import { NothingToKeep } from '../sandbox/keep-branch'
import { Isolation } from '../workspace/isolation'
import { withServices } from '../workspace/services'
import { EXIT_NOT_REACHED } from './exit-status'
import { printChanges } from './print-changes'
import { ask } from './read-line'
import { restoreOnTerminal, type RestoreFlags } from './restore-dialogue'

export const ENDINGS = ['apply', 'keep', 'discard'] as const
export type Ending = (typeof ENDINGS)[number]
export const CLONE_ACTIONS = ['diff', ...ENDINGS] as const
export type CloneAction = (typeof CLONE_ACTIONS)[number]

type Say = (text: string) => void

/** With no action, lists the clones. */
export async function actOnClone(
  action: CloneAction | undefined,
  id: string | undefined,
  flags: RestoreFlags,
  host: Host,
): Promise<number> {
  if (!action) {
    const clones = listClones(host)
    for (const { id, project, goal } of clones) console.log(revealInvisible([id, project, goal].join('\t')))
    if (clones.length === 0) console.error('No clone is waiting.')
    return 0
  }
  if (!id) throw new Failure(`Name the clone to ${action}. "pilotfish clones" lists them.`)
  return withServices(host, async (services) =>
    (await act(await Isolation.open(id, services), action, flags, console.log)) ? 0 : EXIT_NOT_REACHED,
  )
}

export function announceClone(
  { clone: { id, folder, branch, hasNetwork }, info }: Isolation,
  { json }: { json?: boolean },
): void {
  if (json) console.log(JSON.stringify({ type: 'clone', id, folder, branch, hasNetwork }))
  else
    console.error(
      revealInvisible(
        `Isolated by ${info.sandbox} in ${folder}, on ${branch}, with${hasNetwork ? '' : ' no'} network.`,
      ),
    )
}

/** Shows what the goal changed, and ends it as chosen. With nobody to choose, the clone waits. False if the ending failed. */
export async function endIsolatedGoal(
  isolation: Isolation,
  ending: Ending | undefined,
  { json }: { json?: boolean },
): Promise<boolean> {
  const say: Say = (text) => console.log(json ? JSON.stringify({ type: 'info', text }) : text)
  isolation.claim()
  const { files } = await compareChanges(isolation.store.shadow, (await isolation.readChanges()).changes)
  for (const { status, path, added, removed } of files) say(`${status} ${path} (+${added} -${removed})`)
  if (files.length === 0) say('No file is changed.')
  const { id } = isolation.clone
  const wait = () => say(`The clone waits. Use: pilotfish clones ${CLONE_ACTIONS.join('|')} ${id}`)
  if (ending) {
    const isDone = await act(isolation, ending, { yes: true }, say).catch((error: unknown) => {
      // The goal needed no change. Applying none deletes the clone, unless it holds something else.
      if (error instanceof NothingToKeep && files.length === 0) return act(isolation, 'apply', { yes: true }, say)
      wait()
      throw error
    })
    if (!isDone) wait()
    return isDone
  }
  while (process.stdin.isTTY && !json) {
    const answer = await ask(`Type ${CLONE_ACTIONS.join(', ')}, or nothing to decide later: `)
    const action = CLONE_ACTIONS.find((each) => each === answer)
    if (!answer) break
    if (action && (await act(isolation, action, {}, say)) && action !== 'diff') return true
  }
  wait()
  return true
}

/** True if it was done in full. */
async function act(isolation: Isolation, action: CloneAction, flags: RestoreFlags, say: Say): Promise<boolean> {
  if (action === 'diff') {
    await printChanges(isolation.store, (await isolation.readChanges()).changes, await isolation.describeLeftovers())
    return true
  }
  if (action === 'apply' && !(await restoreOnTerminal(await isolation.applying(), flags, say))) return false
  const kept = action === 'keep' ? await isolation.keep() : undefined
  if (kept) say(`Kept as the branch ${kept.branch}.`)
  const leftovers = action === 'apply' ? await isolation.describeLeftovers() : (kept?.leftovers ?? [])
  if (leftovers.length === 0) await isolation.discard()
  else
    say(
      `${leftovers.join(' ')} So it stays in ${isolation.clone.folder}, until: pilotfish clones discard ${isolation.clone.id}`,
    )
  if (action === 'discard') say('Discarded.')
  return true
}
