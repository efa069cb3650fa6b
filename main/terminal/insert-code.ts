import { runningIn } from '../../preload/contract/pane'
import { Failure } from '../base/failure'
import { refuseStandIns } from '../base/stand-ins'
import { stripControls } from '../base/text'
import { bracketed } from './keys'
import { replaceLine, type CommandLine } from './line-editor'

/** Puts code on the command line. It never runs: where a newline would act as Enter, the code is refused. */
export async function insertCode(terminal: CommandLine, code: string): Promise<void> {
  const { shell, tracker, input, screen } = terminal
  await tracker.untilPromptDrawn()
  const { state } = tracker
  if (state.kind === 'exited') throw new Failure('The shell has ended. Start a new one, or use Copy.')
  if (runningIn(state) || state.kind === 'starting' || tracker.isInTmux)
    throw new Failure('A program is running in this tab, and might act on the text. Use Copy instead.')
  if (tracker.hasTypedText) throw new Failure('The command line is not empty. Clear it first, or use Copy.')
  if (state.kind === 'unintegrated' && input.hasUnfinishedLine)
    throw new Failure('The command line may not be empty. Clear it with Ctrl-U first, or use Copy.')
  refuseStandIns(code)
  const text = stripControls(code).trimEnd().replace(/^\$ /, '')
  const canExchange = shell?.plan.integration.kind === 'hooks' && tracker.isEditing
  // Not as a paste: only the editor knows that its line is empty, and zsh asks for brackets some time after its prompt.
  if (canExchange) await replaceLine(terminal, text, (old) => old === '')
  else if (screen.mirror.wantsBracketedPaste) input.fromUser(bracketed(text))
  else if (!/[\n\t]/.test(text)) input.fromUser(text)
  else throw new Failure('This shell would act on each line or tab as it arrives. Use Copy instead.')
}
