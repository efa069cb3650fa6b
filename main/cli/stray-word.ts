import type { Command } from 'commander'
import { isWithinEdits } from '../base/edit-distance'
import { Failure } from '../base/failure'
import { revealInvisible } from '../base/text'

/** commander suggests no subcommand for a command that also acts without one. `help` is for a word that resembles none. */
export function refuseStrayWord({ args: [word], commands }: Command, help: string): void {
  if (word === undefined) return
  const meant = commands.find((command) => isWithinEdits(word, command.name(), 2))?.name()
  throw new Failure(`There is no command "${revealInvisible(word)}". ${meant ? `Did you mean ${meant}?` : help}`)
}
