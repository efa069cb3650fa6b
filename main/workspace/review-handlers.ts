import type { LineComment } from '../../preload/contract/changes'
import { Failure } from '../base/failure'
import { fenced } from '../base/text'
import { draftBetterPrompt, draftCommitMessage } from '../conversation/drafts'
import { commitFiles } from '../git/commit'
import { describeForCommit } from '../git/commit-brief'
import { describeRepository } from '../git/repository'
import { mayHoldSecrets } from '../policy/secrets'
import type { Handlers } from './handler-types'
import {
  discardIsolated,
  finishIsolated,
  keepIsolated,
  reopenIsolated,
  startIsolated,
  waitingClones,
  whyNoIsolation,
} from './isolated-tabs'
import type { Pane } from './pane'
import type { Workspace } from './workspace'

const MAX_DIFF_CHARS = 60_000
const SUBJECTS_SHOWN = 10

/** The requests for reviewing, committing, restoring, restarting and isolating. `signal` ends a draft that nobody waits for. */
export function createReviewHandlers(workspace: Workspace, signal: AbortSignal) {
  const pane = (paneId: string) => workspace.pane(paneId)
  const assistant = (paneId: string) => pane(paneId).assistant
  const { archive } = workspace.services

  return {
    'conversation.rewind': ({ paneId, messageId }) => assistant(paneId).rewind(messageId),
    'conversation.readBranch': ({ paneId, lastId }) => archive.readBranch(assistant(paneId).conversation.id, lastId),
    'conversation.suggestPrompt': async ({ paneId, messageId, hint }) => {
      const { messages } = assistant(paneId).conversation
      // From the request that the message belongs to, since the new prompt stands in for that.
      const index = messages.findIndex(({ id }) => id === messageId)
      const start = messages.slice(0, index + 1).findLastIndex(({ role }) => role === 'user')
      return assistant(paneId).draft(signal, (drafting) =>
        draftBetterPrompt({ messages: messages.slice(Math.max(0, start)), hint }, drafting),
      )
    },

    'changes.project': ({ paneId }) => pane(paneId).changes.describeProject(),
    'changes.list': ({ paneId, source }) => pane(paneId).changes.list(source),
    'changes.read': ({ paneId, source, fileId }) => pane(paneId).changes.read(source, fileId),
    'changes.readPatch': async ({ paneId, source }) =>
      (await pane(paneId).changes.readPatch(source)).toString('latin1'),
    'changes.comment': async ({ paneId, comments }) => {
      await assistant(paneId).submit({
        intent: assistant(paneId).hasGoal ? 'question' : 'goal',
        text: asMessage(comments),
      })
    },
    'commit.draft': ({ paneId, fileIds }) =>
      assistant(paneId).draft(signal, async (drafting) => {
        const { review } = assistant(paneId)
        const comparison = await worktreeOf(pane(paneId))
        const read = (id: string) =>
          mayHoldSecrets(id) ? Promise.resolve({ kind: 'binary' } as const) : comparison.read(id)
        const changes = await describeForCommit({ ...comparison, read }, fileIds, MAX_DIFF_CHARS)
        const { commits = [] } = (await describeRepository(review.git)) ?? {}
        const recentSubjects = commits.slice(0, SUBJECTS_SHOWN).map(({ subject }) => subject)
        const goal = review.ownGoals(await review.store.peek()).at(-1)?.text
        return draftCommitMessage({ changes, recentSubjects, goal }, drafting)
      }),
    'commit.create': async ({ paneId, fileIds, message }) => {
      const { review, agent } = assistant(paneId)
      const names = fileIds.flatMap((await worktreeOf(pane(paneId))).namesOf)
      return { id: await agent.betweenSteps(() => commitFiles(review.git, names, message)) }
    },

    'restore.preview': ({ paneId, scope }) => pane(paneId).restorer.preview(scope),
    'restore.read': ({ paneId, scope, fileId, way }) => pane(paneId).restorer.read(scope, fileId, way),
    'restore.run': ({ paneId, scope, choices }) => pane(paneId).restorer.run(scope, choices),

    'isolation.start': async ({ paneId, text, hasNetwork }) => ({
      tabId: (await startIsolated(workspace, pane(paneId), text, hasNetwork)).id,
    }),
    'isolation.keep': ({ paneId }) => keepIsolated(workspace, pane(paneId)),
    'isolation.finish': ({ paneId }) => finishIsolated(workspace, pane(paneId)),
    'isolation.discard': ({ paneId }) => discardIsolated(workspace, pane(paneId)),
    'isolation.list': () => waitingClones(workspace),
    'isolation.reopen': async ({ id }) => ({ tabId: (await reopenIsolated(workspace, id)).id }),

    'goal.foresee': async ({ paneId }) => ({
      uncovered: await assistant(paneId).review.foresee(),
      noIsolation: await whyNoIsolation(workspace, pane(paneId)),
    }),
  } satisfies Partial<Handlers>
}

function worktreeOf({ assistant, changes }: Pane) {
  if (assistant.review.isolation) throw new Failure('This tab is isolated. Use Apply or Keep the branch.')
  return changes.compare({ kind: 'worktree' })
}

function asMessage(comments: LineComment[]): string {
  const parts = comments.map(
    ({ path, side, line, code, text }) =>
      `${path}, ${side === 'old' ? 'removed line' : 'line'} ${line}:\n${fenced(code)}\n${text}`,
  )
  return ['Address my comments on these lines.', ...parts].join('\n\n')
}
