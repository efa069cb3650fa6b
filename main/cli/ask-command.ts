import { stripVTControlCharacters } from 'node:util'
import type { Unsubscribe } from '../base/event'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { onRequestToEnd } from '../base/signals'
import { stripControls } from '../base/text'
import { answerQuestion } from '../chat/answer'
import { printAnswer, type Paper } from '../chat/answer-printer'
import { Conversation } from '../conversation/conversation'
import { describeFolder } from '../conversation/facts'
import { checkFits } from '../conversation/request-builder'
import { currentBranch } from '../git/branch'
import { programName } from '../shell/dialect'
import { toWorkspaceOptions } from './launch-options'
import { Services } from '../workspace/services'
import { EXIT_INTERRUPTED } from './exit-status'
import { readPipedInput } from './piped-input'

/** Answers one question on standard output, with no shell and no window. Returns the exit status. */
export async function ask(question: string, host: Host): Promise<number> {
  const text = question.trim()
  if (!text)
    throw new Failure('The question is empty. Say what you want to know, as in: make 2>&1 | pilotfish ask "why?"')
  const services = new Services(host)
  const conversation = new Conversation()
  const task = new AbortController()
  const { signal } = task
  const stopListening = onRequestToEnd(() => task.abort())
  // Whoever read the output, such as `head`, has gone.
  process.stdout.on('error', () => task.abort())
  let stopPrinting: Unsubscribe | undefined
  try {
    const openChannel = () => services.openChannel('chat', conversation.id)
    // Before the input, which may take as long as a whole build.
    const { budget, fitter } = await openChannel()
    const system = services.prompts.render('pipe', services.factsFor(programName(services.configuration.shell())))
    for (const problem of services.problems()) console.error(problem)
    await checkFits({ system, tools: [] }, text, budget, fitter)

    const piped = await readPipedInput(signal)
    const { cwd } = toWorkspaceOptions({}, host)
    const context = [describeFolder(cwd, await currentBranch(cwd))]
    services.archive.record(conversation, () => cwd)
    conversation.append({ role: 'user', intent: 'question', text, context, ...(piped && { attachments: [piped] }) })
    stopPrinting =
      process.stdout.isTTY && host.env.TERM !== 'dumb'
        ? printAnswer(conversation, terminalPaper(host))
        : printPlainly(conversation)
    await answerQuestion({ conversation, openChannel, system, signal })
    return 0
  } catch (error) {
    if (signal.aborted) return EXIT_INTERRUPTED
    throw error
  } finally {
    stopPrinting?.()
    stopListening()
    services.close()
  }
}

function terminalPaper({ env }: Host): Paper {
  const { stdout } = process
  const styled = (text: string) => (env.NO_COLOR ? stripVTControlCharacters(text) : text)
  return {
    width: () => stdout.columns || 80,
    // With wrapping off, the tail stays on the one row that the next call erases.
    print: (lines, tail = '') =>
      void stdout.write(
        `\r\x1b[K${lines.map(({ text }) => `${styled(text)}\n`).join('')}\x1b[?7l${styled(tail)}\x1b[?7h`,
      ),
  }
}

/** The model's own Markdown, for a file or another program. */
function printPlainly(conversation: Conversation): Unsubscribe {
  let last = '\n'
  conversation.onMessage((message) => message.role === 'notice' && console.error(stripControls(message.text)))
  conversation.onDraft((delta) => {
    const text = stripControls(delta.replaceAll('\r', ''))
    last = text.at(-1) ?? last
    process.stdout.write(text)
  })
  return () => void (last === '\n' || process.stdout.write('\n'))
}
