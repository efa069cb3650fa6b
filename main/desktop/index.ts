import path from 'node:path'
import { Command } from 'commander'
import { app } from 'electron'
import { isWithinEdits } from '../base/edit-distance'
import { currentHost } from '../base/host'
import { EXIT_WRONG_CALL } from '../cli/exit-status'
import { configFolder } from '../storage/folders'
import { addWindowFlags, splitAtCommand, type LaunchFlags } from '../cli/launch-options'
import { startApp } from './app'
import { claimChromiumFolder } from './chromium-folder'
import { startUtility } from './helper'

const ASKS_FOR_HELP = ['-h', '--help', '-V', '--version']

// Read before Chromium starts, which adds variables of its own that no shell should inherit.
const host = { ...currentHost(path.dirname(__dirname)), startHelper: startUtility }

// Chromium's switches, and outside a package the app's own path, share this command line.
const given = process.argv.slice(1)
const args = app.isPackaged ? given : given.filter((_, index) => index !== given.findIndex(isWord))
const { flags, command } = splitAtCommand(args)
const parser = addWindowFlags(new Command('pilotfish')).helpOption(false).allowUnknownOption().allowExcessArguments()
const [first = ''] = flags.filter((flag) => flag !== '--no-sandbox')
const known = [...ASKS_FOR_HELP, ...parser.options.flatMap(({ long }) => long ?? [])]
const isSlip = (flag: string) =>
  flag.startsWith('--') && !known.includes(flag) && known.some((each) => isWithinEdits(flag, each, 2))

app.setPath('userData', claimChromiumFolder(path.join(configFolder(host), 'chromium')))
if (isWord(first) || flags.some((flag) => ASKS_FOR_HELP.includes(flag) || isSlip(flag.replace(/=.*/s, ''))))
  void runCommand()
else void startApp(host, parser.parse(flags, { from: 'user' }).opts<LaunchFlags>(), command)

function isWord(arg: string): boolean {
  return /^[^-]/.test(arg)
}

/** The packaged app is also the `pilotfish` command. */
async function runCommand(): Promise<void> {
  const { platform, env } = host
  if (isWord(first) && platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    console.error(
      `The desktop package needs a display, even for "${first}". Install Pilotfish with npm to run it without one.`,
    )
    process.exit(EXIT_WRONG_CALL)
  }
  app.dock?.hide()
  // Chromium has nothing to show here, and should not complain on the user's terminal.
  app.commandLine.appendSwitch('log-level', '3')
  app.disableHardwareAcceleration()
  const { runProgram } = await import('../cli/program')
  // Helpers can start only once Electron is ready.
  if (isWord(first)) await app.whenReady()
  const status = await runProgram(args.slice(args.indexOf(first)), host)
  process.stdout.write('', () => app.exit(status))
}
