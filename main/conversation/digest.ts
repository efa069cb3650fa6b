import type { Message, Step } from '../../preload/contract/conversation'
import { headAndTail, summarise } from '../base/text'
import type { Hide } from './secrets'

export const DIGEST_HEADING = 'Earlier messages are left out to save room. In short, they were:'

/** One line that stands for a message which no longer fits. Empty for one that is not worth it. */
export function digestLine(message: Message, hide: Hide): string {
  const short = (text: string, maxChars: number) => summarise(hide(headAndTail(text, 20 * maxChars)), maxChars)
  switch (message.role) {
    case 'user':
      return `- The user said: ${short(message.text, 400)}`
    case 'assistant':
      return message.text && `- You said: ${short(message.text, 300)}`
    case 'tool': {
      const told = describeStep(message.step)
      return told && `- ${short(told, 300)}`
    }
    default:
      return ''
  }
}

/** What a tool call came to, in a sentence. Empty if it came to nothing. */
export function describeStep(step: Step): string {
  switch (step.kind) {
    case 'ran':
      return `Ran${step.exitCode === undefined ? '' : `, with exit code ${step.exitCode}`}: ${step.command}`
    case 'running':
      return `Left running: ${step.command}`
    case 'interrupted':
      return `Interrupted: ${step.command}`
    case 'edited':
      return `${step.isNew ? 'Created' : 'Edited'} ${step.path} (+${step.added} -${step.removed})`
    case 'looked':
      return `Read ${step.at}`
    case 'sent-keys':
      return `Typed ${step.keys}`
    case 'declined':
      return `Declined by the user${step.reason ? ` (${step.reason})` : ''}: ${step.subject}`
    case 'failed':
      return `Not done (${step.reason}): ${step.subject}`
    case 'cut-off':
      return `Cut off, and perhaps done: ${step.subject}`
    case 'asked':
      return `The user answered "${step.answer}" to: ${step.question}`
    case 'finished':
      return `${step.success ? 'Goal reached' : 'Goal not reached'}. ${step.summary}`
    case 'rejected':
    case 'skipped':
      return ''
  }
}
