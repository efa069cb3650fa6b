import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { description, version } from '../../package.json'
import { explain } from '../base/failure'
import type { Host } from '../base/host'
import { addShellFlags, addWindowFlags, splitAtCommand, type LaunchFlags } from './launch-options'
import { ask } from './ask-command'
import { actOnClone, CLONE_ACTIONS, ENDINGS, type CloneAction } from './clone-command'
import { openDesktop } from './desktop-command'
import { doctor } from './doctor-command'
import { EXIT_WRONG_CALL } from './exit-status'
import { runGoal, type GoalFlags } from './goal-command'
import { addModelCommands } from './model-command'
import { addRestoreFlags, type RestoreFlags } from './restore-dialogue'
import { addServeFlags, serve, type ServeFlags } from './serve-command'
import { refuseStrayWord } from './stray-word'
import { showDiff, undo, type DiffFlags, type UndoFlags } from './undo-command'

/** Returns the exit status. */
export async function runProgram(args: string[], host: Host): Promise<number> {
  let status = 0
  const program = new Command('pilotfish').description(description).version(version).exitOverride()

  addServeFlags(program.command('serve'))
    .description('offer the terminal to browsers, phones, scripts and SSH')
    .action(async (flags: ServeFlags) => void (status = await serve(flags, host)))

  program
    .command('ask')
    .description('ask a question, with whatever is piped in as an attachment')
    .argument('<text...>', 'the question')
    .action(async (words: string[]) => void (status = await ask(words.join(' '), host)))

  addShellFlags(program.command('goal'))
    .description('pursue a goal with no window')
    .argument('<text...>', 'the goal')
    .option('--auto', 'ask for nothing but denied and catastrophic commands')
    .option('--json', 'print events as JSON Lines')
    .option('--isolated', 'work on a private clone, in a sandbox')
    .option('--network', 'let an isolated goal use the network')
    .addOption(new Option('--then <ending>', "what becomes of an isolated goal's changes").choices(ENDINGS))
    .action(async (words: string[], flags: GoalFlags) => void (status = await runGoal(words.join(' '), flags, host)))

  program
    .command('diff')
    .description('show what the last goal in a folder changed')
    .option('--cwd <dir>', 'that folder')
    .option('--back <n>', 'the goal that many before the last', parseCount)
    .action(async (flags: DiffFlags) => void (status = await showDiff(flags, host)))

  addRestoreFlags(program.command('undo'))
    .description('take back what the last goal in a folder changed')
    .option('--cwd <dir>', 'that folder')
    .option('--back <n>', 'the goal that many before the last', parseCount)
    .option('--redo', 'take back the last undo instead')
    .action(async (flags: UndoFlags) => void (status = await undo(flags, host)))

  addRestoreFlags(program.command('clones'))
    .description('list the clones of isolated goals, or act on one')
    .addArgument(new Argument('[action]').choices(CLONE_ACTIONS))
    .argument('[id]', 'the clone')
    .action(
      async (action: CloneAction | undefined, id: string | undefined, flags: RestoreFlags) =>
        void (status = await actOnClone(action, id, flags, host)),
    )

  addModelCommands(program.command('model').description('run a model on this computer'), host, (end) => (status = end))

  addShellFlags(program.command('doctor'))
    .description('check the shell, the model, git and the sandbox, and say how to mend each')
    .action(async (flags: LaunchFlags) => void (status = await doctor(flags, host)))

  const isSubcommand = program.commands.some((command) => command.name() === args[0])
  const { flags, command } = isSubcommand ? { flags: args } : splitAtCommand(args)
  addWindowFlags(program)
    .enablePositionalOptions()
    .option('-e <command...>', 'run this in place of a shell, and close when it ends')
    .allowExcessArguments()
    .action(async (parsed: LaunchFlags) => {
      refuseStrayWord(program, 'To start in a folder, use --cwd. pilotfish --help lists the rest.')
      status = await openDesktop(parsed, command, host)
    })

  try {
    await program.parseAsync(flags, { from: 'user' })
    return status
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode && EXIT_WRONG_CALL
    console.error(explain(error))
    return EXIT_WRONG_CALL
  }
}

function parseCount(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError('Give a whole number, such as 1.')
  return Number(text)
}
