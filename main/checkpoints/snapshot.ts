import { z } from 'zod'
import { parentOf, splitNames, type Name } from '../git/names'
import type { Shadow, TreeFile } from './shadow'

const objectId = z.string().regex(/^[0-9a-f]{40}$/)

/** A project at one moment: a git tree, and a blob of notes on what a tree cannot hold. */
export const snapshotSchema = z.object({ tree: objectId, notes: objectId })
export type Snapshot = z.infer<typeof snapshotSchema>

const modes = z.array(z.tuple([z.string(), z.int()]))
const notesSchema = z.object({
  version: z.literal(1),
  /** git knows only whether a file is executable. These are the permissions of each sort, and `modes` the exceptions. */
  usual: z.object({ plain: z.int(), executable: z.int() }),
  modes,
  folders: modes,
  /** What was there and is not covered. */
  outside: z.array(z.string()),
})
export type Notes = z.infer<typeof notesSchema>

export type Entry =
  | { kind: 'file'; blob: string; mode: number }
  | { kind: 'link'; blob: string; mode?: undefined }
  | { kind: 'folder'; blob?: undefined; mode: number }

/** A folder's name ends in a slash, so a file that becomes a folder is two changes. A missing side is "nothing there". */
export interface Change {
  name: Name
  from?: Entry
  to?: Entry
  /** Why the user must be asked before it is reversed. */
  doubt?: string
}

export interface Difference {
  changes: Change[]
  /** What is not covered, and came or went. */
  appeared: Name[]
  vanished: Name[]
  /** New files in a folder that was not covered, where they may have been all along. */
  surfaced: Name[]
}

export interface Contents {
  entries: Map<Name, Entry>
  outside: Set<Name>
}

export const isFolder = (name: Name) => name.endsWith('/')

export function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  return a?.kind === b?.kind && a?.blob === b?.blob && a?.mode === b?.mode
}

/** The folders that hold a name, the nearest first. */
export function foldersAbove(name: Name): Name[] {
  const parent = parentOf(name.replace(/\/$/, ''))
  return parent ? [`${parent}/`, ...foldersAbove(parent)] : []
}

export function treeFileOf(name: Name, entry: Entry | undefined): TreeFile[] {
  if (!entry || entry.kind === 'folder') return []
  const gitMode = entry.kind === 'link' ? '120000' : entry.mode & 0o100 ? '100755' : '100644'
  return [{ name, gitMode, blob: entry.blob }]
}

export async function readContents(shadow: Shadow, snapshot: Snapshot): Promise<Contents> {
  const [notes, listing] = await Promise.all([
    readNotes(shadow, snapshot),
    shadow.git(['ls-tree', '-r', '-z', snapshot.tree]),
  ])
  const entries = new Map(notes.folders)
  for (const row of splitNames(listing)) {
    const name = row.slice(row.indexOf('\t') + 1)
    const [gitMode = '', , blob = ''] = row.split(/[ \t]/, 3)
    const entry = notes.entryOf({ name, gitMode, blob })
    if (entry) entries.set(name, entry)
  }
  return { entries, outside: notes.outside }
}

export async function readUncovered(shadow: Shadow, snapshot: Snapshot): Promise<Set<Name>> {
  return (await readNotes(shadow, snapshot)).outside
}

export async function differenceBetween(shadow: Shadow, before: Snapshot, after: Snapshot): Promise<Difference> {
  if (before.tree === after.tree && before.notes === after.notes)
    return { changes: [], appeared: [], vanished: [], surfaced: [] }
  const [was, is, raw] = await Promise.all([
    readNotes(shadow, before),
    readNotes(shadow, after),
    shadow.git(['diff-tree', '-r', '-z', '--no-renames', before.tree, after.tree]),
  ])
  let [from, to] = [new Map(was.folders), new Map(is.folders)]
  const fields = splitNames(raw)
  for (let index = 0; index < fields.length; index += 2) {
    const [header = '', name = ''] = fields.slice(index, index + 2)
    const [oldMode = '', newMode = '', oldBlob = '', newBlob = ''] = header.slice(1).split(' ')
    const old = was.entryOf({ name, gitMode: oldMode, blob: oldBlob })
    const fresh = is.entryOf({ name, gitMode: newMode, blob: newBlob })
    if (old) from.set(name, old)
    if (fresh) to.set(name, fresh)
  }
  const isUnseenChmod = (name: Name) => !from.has(name) && !to.has(name) && was.modes.get(name) !== is.modes.get(name)
  if (was.usual !== is.usual || [...was.modes.keys(), ...is.modes.keys()].some(isUnseenChmod)) {
    from = (await readContents(shadow, before)).entries
    to = (await readContents(shadow, after)).entries
  }

  const isWithin = (outside: Set<Name>, name: Name) => [name, ...foldersAbove(name)].some((each) => outside.has(each))
  const changes = [...new Set([...from.keys(), ...to.keys()])]
    .map((name) => ({ name, from: from.get(name), to: to.get(name) }))
    // What only came into view was not made, and a folder that only left it was not deleted.
    .filter(({ name, from, to }) => !isSame(from, to) && (from ?? !was.outside.has(name)))
    .filter(({ name, to }) => to ?? !(isFolder(name) && isWithin(is.outside, name)))
  const onlyIn = (one: Set<Name>, other: Set<Name>, covered: Map<Name, Entry>) =>
    [...one].filter((name) => !covered.has(name) && !isWithin(other, name))
  return {
    changes,
    surfaced: changes.flatMap(({ name, from }) => (!from && isWithin(was.outside, name) ? name : [])),
    appeared: onlyIn(is.outside, was.outside, from),
    vanished: onlyIn(was.outside, is.outside, to),
  }
}

async function readNotes(shadow: Shadow, snapshot: Snapshot) {
  const notes = notesSchema.parse(JSON.parse((await shadow.readBlob(snapshot.notes)).toString()))
  const { plain, executable } = notes.usual
  const modes = new Map(notes.modes)
  return {
    usual: `${plain} ${executable}`,
    modes,
    outside: new Set(notes.outside),
    folders: notes.folders.map(([name, mode]): [Name, Entry] => [name, { kind: 'folder', mode }]),
    entryOf({ name, gitMode, blob }: TreeFile): Entry | undefined {
      if (gitMode === '120000') return { kind: 'link', blob }
      if (!gitMode.startsWith('100')) return undefined
      return { kind: 'file', blob, mode: modes.get(name) ?? (gitMode === '100755' ? executable : plain) }
    },
  }
}
