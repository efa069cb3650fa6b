import fs from 'node:fs/promises'
import path from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Host } from '../base/host'
import { log } from '../base/log'
import type { Dialect } from '../shell/dialect'
import { parseHistory, usualHistoryFiles, type HistoryFile } from '../shell/history-files'
import { mayKeep } from '../storage/history-rows'
import type { HistorySource } from '../storage/history-sources'
import type { HistoryEntry, HistoryStore } from '../storage/history-store'
import { identityOf, takeSnapshot, type Snapshot } from './history-snapshot'

const MAX_ENTRIES = 100_000
const SLICE_MS = 2
// Written in about two milliseconds.
const BATCH_ENTRIES = 100
const BATCH_CHARS = 50_000

/** Marking has a queue of its own, so that a file is seen at once and not after a long import of another. */
interface Queues {
  marking: Promise<void>
  importing: Promise<void>
  /** By source. Held until it is imported, since a shell that exits meanwhile may rewrite its file. */
  snapshots: Map<string, Snapshot>
}

type Steps = Generator<'pause' | undefined, boolean>

const queuesByStore = new WeakMap<HistoryStore, Queues>()

/** Imports the shells' usual files at the first run, and later only finishes what was interrupted. Never rejects. */
export function importUsualHistories(store: HistoryStore, host: Host, signal: AbortSignal): Promise<void> {
  return enqueue(store, signal, (snapshots) => mark(store, usualHistoryFiles(host), snapshots))
}

/** Imports the first HISTFILE of each dialect that is not a usual file. Never rejects. */
export function importHistoryFile(
  store: HistoryStore,
  dialect: Dialect,
  file: string,
  signal: AbortSignal,
): Promise<void> {
  return enqueue(store, signal, async (snapshots) => {
    if (dialect === 'powershell') return
    const name = `${dialect} HISTFILE`
    const known = store.sources()
    if (!known || known.some((source) => source.name === name) || !path.isAbsolute(file)) return
    // /dev/null turns history off, and does not use up the one import.
    if ((await fs.stat(file).catch(() => undefined))?.isFile() === false) return
    if ((await identitiesOf(known)).has(await identityOf(file))) return
    await mark(store, [{ name, dialect, file }], snapshots)
  })
}

function enqueue(
  store: HistoryStore,
  signal: AbortSignal,
  markFiles: (snapshots: Queues['snapshots']) => Promise<void>,
): Promise<void> {
  const queues = queuesByStore.get(store) ?? {
    marking: Promise.resolve(),
    importing: Promise.resolve(),
    snapshots: new Map<string, Snapshot>(),
  }
  queuesByStore.set(store, queues)
  queues.marking = queues.marking.then(() => markFiles(queues.snapshots)).catch(log.error)
  queues.importing = Promise.all([queues.marking, queues.importing])
    .then(() => importMarked(store, queues.snapshots, signal))
    .catch(log.error)
  return queues.importing
}

/** A missing file is marked too: what a shell writes there later includes the commands of private panes. */
async function mark(store: HistoryStore, files: HistoryFile[], snapshots: Queues['snapshots']): Promise<void> {
  const known = store.sources()
  const fresh = files.filter(({ name }) => known?.every((source) => source.name !== name))
  if (!known || fresh.length === 0) return
  const taken = await identitiesOf(known)
  const seen: (HistoryFile & { snapshot: Snapshot | undefined })[] = []
  for (const each of fresh) {
    const identity = await identityOf(each.file)
    seen.push({ ...each, snapshot: taken.has(identity) ? undefined : await takeSnapshot(each.file) })
    taken.add(identity)
  }
  seen.sort((a, b) => (a.snapshot?.modifiedAt ?? 0) - (b.snapshot?.modifiedAt ?? 0))
  for (const { name, snapshot } of seen) if (snapshot?.size) snapshots.set(name, snapshot)
  store.markSources(
    seen.map(({ snapshot, ...file }) => {
      const { size, digest } = snapshot ?? { size: 0, digest: '' }
      return { ...file, size, digest, entriesRead: 0, isDone: size === 0 }
    }),
  )
}

async function identitiesOf(sources: HistorySource[]): Promise<Set<string>> {
  return new Set(await Promise.all(sources.map(({ file }) => identityOf(file))))
}

/** Stops at a batch that is not saved. The process that got there first goes on to the end, or else the next start does. */
async function importMarked(store: HistoryStore, snapshots: Queues['snapshots'], signal: AbortSignal): Promise<void> {
  for (let source; !signal.aborted && (source = store.sources()?.find(({ isDone }) => !isDone));) {
    const held = snapshots.get(source.name)
    snapshots.delete(source.name)
    const snapshot = held?.digest === source.digest ? held : await takeSnapshot(source.file, source.size)
    // In a file that was rewritten since, nothing tells the entries of first sight from later ones.
    const isFinished =
      snapshot?.digest === source.digest
        ? await inSlices(importSource(store, source, snapshot), signal)
        : store.importBatch(source, { ...source, isDone: true }, [])
    if (!isFinished) return
  }
}

/** Yields wherever it may be paused, and 'pause' where it must be. Returns whether every batch was saved. */
function* importSource(store: HistoryStore, source: HistorySource, { bytes, isCut }: Snapshot): Steps {
  let total = 0
  for (const command of parseHistory(source.dialect, bytes)) {
    if (command) total++
    yield
  }
  const skipped = Math.max(source.entriesRead, total - MAX_ENTRIES, isCut ? 1 : 0)
  let saved = source
  let entriesRead = 0
  let batch: HistoryEntry[] = []
  let chars = 0
  for (const command of parseHistory(source.dialect, bytes)) {
    yield
    if (!command || ++entriesRead <= skipped || !mayKeep(command.text)) continue
    batch.push({ ...command, kind: 'command', session: source.name })
    chars += command.text.length
    if (batch.length < BATCH_ENTRIES && chars < BATCH_CHARS) continue
    yield 'pause'
    const next = { ...source, entriesRead }
    if (!store.importBatch(saved, next, batch)) return false
    saved = next
    batch = []
    chars = 0
  }
  yield 'pause'
  return store.importBatch(saved, { ...source, entriesRead, isDone: true }, batch)
}

async function inSlices(steps: Steps, signal: AbortSignal): Promise<boolean> {
  while (!signal.aborted) {
    for (const deadline = performance.now() + SLICE_MS; performance.now() < deadline;) {
      const step = steps.next()
      if (step.done) return step.value
      if (step.value === 'pause') break
    }
    await nextTurn()
  }
  return false
}
