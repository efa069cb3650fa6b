import type { Message, Step } from '../../preload/contract/conversation'
import { revealInvisible, stripControls } from '../base/text'
import type { Pane } from '../workspace/pane'

/** One line for each message, as docs/command-line.md describes. */
export function printAsJson({ assistant }: Pane): void {
  assistant.conversation.onMessage((message) => {
    const event = toEvent(message)
    if (event) console.log(JSON.stringify(event))
  })
}

function toEvent(message: Message): object | undefined {
  switch (message.role) {
    case 'user':
      return { type: 'goal', text: message.text }
    case 'assistant':
      return { type: 'reply', text: message.text, calls: message.calls.map(({ extras: _, ...call }) => call) }
    case 'tool':
      return { type: 'result', callId: message.callId, text: message.text, step: message.step }
    case 'notice':
      return { type: message.tone, text: message.text }
    case 'reminder':
    case 'report':
      return undefined
  }
}

/** A transcript. What a model or a program wrote is stripped of anything that the user's terminal would obey. */
export function printAsText({ assistant, terminal }: Pane): void {
  const print = (text: string) => process.stdout.write(stripControls(text))
  assistant.conversation.onDraft(print)
  terminal.log.onBegin(({ text }) => print(`$ ${revealInvisible(text)}\n`))
  terminal.log.onEnd(({ command: { output } }) => output && print(`${output}\n`))
  assistant.conversation.onMessage((message) => {
    if (message.role === 'assistant' && message.text) print('\n')
    if (message.role === 'tool') print(describeStep(message.step, message.text))
    if (message.role === 'notice') console.error(stripControls(message.text))
  })
}

/** `told` is what the model was told, which is the only place for the output of a command that has not ended here. */
function describeStep(step: Step, told: string): string {
  switch (step.kind) {
    case 'ran':
      if (step.isBackground) return `${told}\n`
      return step.exitCode ? `Exit code: ${step.exitCode}\n` : ''
    case 'running':
      return `${told}\n`
    case 'edited':
      return `${step.isNew ? 'Created' : 'Edited'} ${step.path} (+${step.added} -${step.removed})\n`
    case 'looked':
      return `Read ${step.at}\n`
    case 'sent-keys':
      return `Typed ${step.keys}\n${told}\n`
    case 'declined':
      return `Declined: ${step.subject}\n`
    case 'failed':
      return `Not done: ${step.subject}\n${step.reason}\n`
    case 'cut-off':
      return `Perhaps done: ${step.subject}\n`
    case 'rejected':
      return `${step.reason}\n`
    case 'finished':
      return `${step.success ? 'Goal reached' : 'Goal not reached'}. ${step.summary}\n${step.checked ? `Checked: ${step.checked}\n` : ''}`
    case 'interrupted':
    case 'asked':
    case 'skipped':
      return ''
  }
}
