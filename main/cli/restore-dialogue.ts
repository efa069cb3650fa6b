import { Option, type Command } from 'commander'
import type { RestoreChoice, RestoreFile } from '../../preload/contract/changes'
import { Failure } from '../base/failure'
import { previewRestore, runRestore } from '../checkpoints/restore'
import type { Job } from '../checkpoints/undoing'
import { ask } from './read-line'

export interface RestoreFlags {
  yes?: boolean
  merge?: boolean
  overwrite?: boolean
}

export function addRestoreFlags(command: Command): Command {
  return command
    .option('-y, --yes', 'do not ask, and leave alone any file that has other changes')
    .option('--merge', 'in a file that has other changes, keep those where the lines do not clash')
    .addOption(new Option('--overwrite', 'replace a file even if it has other changes').conflicts('merge'))
}

/** Shows what a restore would do, asks, and does it. True if nothing is left to do. */
export async function restoreOnTerminal(job: Job, flags: RestoreFlags, say = console.log): Promise<boolean> {
  const { files, notes } = await previewRestore(job)
  for (const { action, path, doubt } of files) say(`${action} ${path}${doubt ? `  (${doubt.reason})` : ''}`)
  for (const note of notes) say(note)
  if (files.length > 0 && !flags.yes && !process.stdin.isTTY)
    throw new Failure('Nothing was changed, since there is no terminal to ask on. Add --yes to go ahead.')

  const choices: RestoreChoice[] = []
  for (const file of files) choices.push(...(await choose(file, flags)))
  if (files.length > 0 && !flags.yes && !/^y(es)?$/i.test(await ask('Go ahead? [y/N] '))) {
    say('Nothing was changed.')
    return false
  }
  const { restored, left } = await runRestore(job, choices)
  say(
    files.length === 0 ? 'There is nothing to change.' : `Changed ${restored === 1 ? '1 file' : `${restored} files`}.`,
  )
  for (const { path, reason } of left) console.error(`Left as it is: ${path}. ${reason}`)
  const offered = new Set(files.flatMap(({ doubt }) => doubt?.ways.filter((way) => !flags[way]) ?? []))
  if (flags.yes && left.length > 0 && offered.size > 0 && !flags.overwrite)
    console.error(`To change such a file too, add ${[...offered].map((way) => `--${way}`).join(' or ')}.`)
  return left.length === 0
}

async function choose({ id, path, doubt }: RestoreFile, flags: RestoreFlags): Promise<RestoreChoice[]> {
  if (!doubt) return []
  const { ways, stamp } = doubt
  let way = ways.find((each) => flags[each])
  if (!way && !flags.yes && ways.length > 0) {
    const keys = ['L = leave it', ...ways.map((each) => `${each.charAt(0)} = ${each}`)]
    const answer = (await ask(`${path}: [${keys.join(', ')}] `)).toLowerCase()
    way = ways.find((each) => answer && each.startsWith(answer))
  }
  return way ? [{ id, stamp, way }] : []
}
