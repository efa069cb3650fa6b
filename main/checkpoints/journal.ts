import fs from 'node:fs'
import { z } from 'zod'
import { Failure, systemCode } from '../base/failure'
import { parseJson } from '../base/json'
import { writeAtomically } from '../storage/atomic-write'
import { snapshotSchema, type Snapshot } from './snapshot'

const VERSION = 1

const names = z.array(z.string())
/** Saved before its first file is touched, and under way until it has `after`. */
const span = z.object({ before: snapshotSchema, after: snapshotSchema.optional() })

/** A stretch of time whose changes are the agent's. A command that outlasts other steps has several, with one `stepId`. */
const stretch = span.extend({
  stepId: z.string(),
  owner: z.object({ pid: z.int(), at: z.number() }),
  /** When it ended. */
  until: z.number().optional(),
  /** The step can have touched no other files. */
  only: names.optional(),
  /** Why its changes may not all be the agent's. */
  doubt: z.enum(['background', 'overlap', 'cut-off']).optional(),
  /** Files that were moved in from where no snapshot sees, so that they may be the only copy. */
  foreign: names.optional(),
})

const goal = z.object({
  id: z.string(),
  conversationId: z.string(),
  messageId: z.string().optional(),
  text: z.string(),
  at: z.number(),
  /** The process that pursues it, until it ends. */
  pid: z.int().optional(),
  start: snapshotSchema,
  startCommit: z.string().optional(),
  startBranch: z.string().optional(),
  /** Only those that changed something, the oldest first. */
  stretches: z.array(stretch),
})

/** Files that we rewrote. What its steps did to its names counts as undone, for as long as it stands. */
const restoration = span.extend({ label: z.string(), stepIds: z.array(z.string()), names })

const journalSchema = z.object({
  version: z.literal(VERSION),
  project: z.string(),
  /** For an isolated goal's clone: how it began. */
  base: snapshotSchema.optional(),
  /** Of the files that `base` does not cover. */
  baseStamps: z.array(z.tuple([z.string(), z.string()])).optional(),
  /** On the disk, when last measured. */
  bytes: z.number(),
  goals: z.array(goal),
  restorations: z.array(restoration),
})

/** What the agent and undo have done in one project. Both lists have the oldest first. */
export type Journal = z.infer<typeof journalSchema>
export type GoalRecord = z.infer<typeof goal>
export type Stretch = z.infer<typeof stretch>
export type Restoration = z.infer<typeof restoration>

export const JOURNAL_FILE = 'journal.json'

export function emptyJournal(project: string): Journal {
  return { version: VERSION, project, bytes: 0, goals: [], restorations: [] }
}

/** Undefined if there is none. Throws a Failure for one that cannot be used. */
export function readJournal(file: string): Journal | undefined {
  let json: unknown
  try {
    json = parseJson(fs.readFileSync(file, 'utf8'))
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined
    throw error
  }
  const { data } = journalSchema.safeParse(json)
  if (data) return data
  if (z.object({ version: z.number().gt(VERSION) }).safeParse(json).success)
    throw new Failure(`${file} was written by a newer Pilotfish. Update Pilotfish to use it.`)
  throw new Failure(`${file} is damaged. Delete it to start this project's undo history afresh.`)
}

export function writeJournal(file: string, journal: Journal): void {
  writeAtomically(file, JSON.stringify(journal), 0o600)
}

export function snapshotsIn({ base, goals, restorations }: Journal): Snapshot[] {
  const spans = [...goals.flatMap(({ stretches }) => stretches), ...restorations]
  return [base, ...goals.map(({ start }) => start), ...spans.flatMap(({ before, after }) => [before, after])].flatMap(
    (snapshot) => snapshot ?? [],
  )
}

export function openStretches({ goals }: Journal): Stretch[] {
  return goals.flatMap(({ stretches }) => stretches.filter(({ after }) => !after))
}

/** The time for a new goal or stretch. Undo orders them by it, so it never goes back, whatever the clock does. */
export function nextTime({ goals }: Journal): number {
  const times = goals.flatMap(({ at, stretches }) => [at, ...stretches.map(({ owner }) => owner.at)])
  return times.reduce((latest, at) => Math.max(latest, at + 1), Date.now())
}
