import { z } from 'zod'
import { revision } from '../../../preload/contract/changes'
import { id as anId, message, requestSchemas } from '../../../preload/contract/requests'
import { Failure, Malformed, NotFound } from '../../base/failure'
import { waitUntil } from '../../base/wait'
import { messageSchema, sliceMessages } from './messages'
import { count, DONE, done, PANE, paneOf, route, type Call } from './route'

/** A task ends at once when it is stopped. This only keeps a request from depending on that. */
const STOP_MS = 10_000

const reason = requestSchemas['chat.stop'].shape.reason.describe('The model is told it.')

export const AGENT_ROUTES = [
  route(
    {
      method: 'GET',
      path: `${PANE}/messages`,
      summary: "Read a pane's conversation",
      query: z.strictObject({
        start: count.optional().describe('The first index, from 0.'),
        end: count.optional().describe('The index after the last.'),
      }),
      result: z.array(messageSchema),
    },
    (call) => sliceMessages(paneOf(call).assistant.conversation.messages, call.query),
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/chat`,
      summary: "Ask a question, steer the goal, or answer the agent's question",
      body: z.strictObject({ message }),
      result: done,
    },
    async (call) => {
      const { view, id: paneId } = call
      const { activity } = paneOf(call).info
      const text = call.body.message
      // Otherwise the answer would be printed in the terminal too.
      await view.call('view.setPanel', { isOpen: true })
      if (activity.kind === 'asking') await view.call('goal.answer', { paneId, id: activity.id, text })
      else await view.call('chat.ask', { paneId, text })
      return DONE
    },
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/goal`,
      summary: 'Start a goal',
      body: z.strictObject({
        goal: message,
        auto: z.boolean().optional().describe('For this goal, ask for nothing but denied and catastrophic commands.'),
      }),
      result: done,
    },
    async ({ view, id, body }) => {
      await view.call('goal.start', { paneId: id, text: body.goal, isAuto: body.auto })
      return DONE
    },
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/approve`,
      summary: 'Decide on the pending approval',
      body: z.strictObject({
        id: anId.describe('That of `pendingApproval`. Any other, or a second use, gets 409 and runs nothing.'),
        decision: z.enum(['approve', 'always', 'decline']),
        command: z.string().optional().describe('With `approve`, what to run instead.'),
        reason: message.optional().describe('With `decline`. The model is told it.'),
      }),
      result: done,
    },
    async (call) => {
      const { id, decision, command, reason } = call.body
      const { view, id: paneId } = call
      const { activity } = paneOf(call).info
      const isCommand = activity.kind === 'approving' && activity.proposal.kind === 'command'
      const isPending = 'id' in activity && activity.id === id
      if (command !== undefined && isPending && !(isCommand && decision === 'approve'))
        throw new Malformed('A command goes only with the decision "approve", and only for a proposed command.')
      if (isPending && (activity.kind === 'confirming' || activity.kind === 'paused')) {
        if (decision === 'decline') await stop(call, reason)
        else await view.call(activity.kind === 'paused' ? 'goal.retry' : 'goal.confirm', { paneId, id })
        return DONE
      }
      const decisions = {
        approve: { kind: 'run', command },
        always: { kind: 'always' },
        decline: { kind: 'decline', reason },
      } as const
      await view.call('goal.approve', { paneId, id, decision: decisions[decision] })
      return DONE
    },
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/cancel`,
      summary: 'Stop the answer or the goal, or only one tool call',
      body: z.strictObject({
        reason,
        toolCallId: z
          .string()
          .min(1)
          .max(1000)
          .optional()
          .describe('The first of `outstandingToolCalls`. The goal goes on.'),
      }),
      result: z.object({ cancelled: z.boolean().describe('False if nothing was under way.') }),
    },
    async (call) => {
      const { reason, toolCallId } = call.body
      if (!toolCallId) return { cancelled: await stop(call, reason) }
      const { supervisor, conversation } = paneOf(call).assistant
      const place = () => conversation.openCalls.findIndex(({ id }) => id === toolCallId)
      // A call that has just begun is being checked, and has nothing yet to cancel.
      await waitUntil(supervisor.onChange, () => place() !== 0 || 'id' in supervisor.activity, { timeoutMs: STOP_MS })
      const { activity } = supervisor
      if (place() < 0) throw new NotFound('No outstanding tool call has that id. It may have ended.')
      if (place() > 0 || !('id' in activity)) throw new Failure('That call has not begun. Cancel the one before it.')
      await call.view.call('goal.cancelCall', { paneId: call.id, id: activity.id, reason })
      return { cancelled: true }
    },
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/restart`,
      summary: 'Stop, return the files to a revision, and begin the conversation again',
      body: z.strictObject({
        revision: revision.optional().describe('Without it, the files stay as they are.'),
        prompt: message.optional().describe('The new goal. Without it, none starts.'),
      }),
      result: z.object({
        restored: z.int().describe('How many files were written or deleted.'),
        left: z
          .array(z.object({ path: z.string(), reason: z.string() }))
          .describe('The files that were left alone, because work of yours would be lost with them.'),
      }),
    },
    async (call) => {
      const { view, id: paneId } = call
      const { revision, prompt } = call.body
      if (revision === undefined && prompt === undefined) throw new Malformed('Give a revision, a prompt or both.')
      const scope = revision === undefined ? undefined : ({ kind: 'revision', revision } as const)
      // A wrong revision, or a goal that could not start, is found before anything is stopped or written.
      view.insist('goal.start')
      const { briefing, agent } = paneOf(call).assistant
      if (scope) await view.call('changes.list', { paneId, source: { ...scope, kind: 'commit' } })
      if (prompt) await briefing.prepare('goal', prompt, agent.toolSpecs)
      await stop(call)
      const outcome = scope ? await view.call('restore.run', { paneId, scope, choices: [] }) : { restored: 0, left: [] }
      await view.call('conversation.rewind', { paneId })
      if (prompt) await view.call('goal.start', { paneId, text: prompt })
      return outcome
    },
  ),

  route(
    {
      method: 'GET',
      path: `${PANE}/suggest-reprompt`,
      summary: 'Have the model draft a better prompt for a restart',
      result: z.object({ prompt: z.string() }),
    },
    async ({ view, id }) => ({ prompt: await view.call('conversation.suggestPrompt', { paneId: id }) }),
  ),

  route(
    {
      method: 'GET',
      path: `${PANE}/download`,
      summary: 'Download the conversation, as Export does',
      query: z.strictObject({ format: z.enum(['json', 'markdown']).default('json') }),
      result: ['application/json', 'text/markdown'],
    },
    async (call) => {
      const { format } = call.query
      const { id, messages } = paneOf(call).assistant.conversation
      if (messages.every(({ role }) => role === 'report')) throw new NotFound('Nothing has been said in this pane yet.')
      const { fileName, text } = await call.view.call('conversation.export', { id, format })
      const plainName = fileName.replace(/[^\w.-]/g, '_')
      return new Response(text, {
        headers: {
          'Content-Type': format === 'json' ? 'application/json' : 'text/markdown; charset=utf-8',
          'Content-Disposition': `attachment; filename="${plainName}"; filename*=UTF-8''${encodeURIComponent(fileName)}`,
        },
      })
    },
  ),
]

/** Resolves once the pane can take a new goal, even if the client has gone. False if it could already. */
async function stop(call: Call, reason?: string): Promise<boolean> {
  const { supervisor } = paneOf(call).assistant
  const isIdle = () => supervisor.activity.kind === 'idle'
  const wasIdle = isIdle()
  await call.view.call('chat.stop', { paneId: call.id, reason })
  await waitUntil(supervisor.onChange, isIdle, { timeoutMs: STOP_MS })
  return !wasIdle
}
