import { createHash } from 'node:crypto'
import path from 'node:path'
import { z } from 'zod'
import { Failure } from '../base/failure'
import { refuseStandIns } from '../base/stand-ins'
import { expandHome, revealInvisible, tildeFolder } from '../base/text'
import { judgeFile } from '../policy/judge-file'
import { resolve } from '../policy/paths'
import { mayLeadElsewhere } from '../shell/command-traits'
import { confirmPane } from '../terminal/confirm-pane'
import { PAGE_ARGUMENTS, readPage } from './paging'
import { diffOf, replaceOnce, withLineEndsOf, withUnixLineEnds } from './text-edit'
import { encode, type TextFile } from './text-file'
import { declined, defineTool, type Tool, type ToolResult } from './tool'
import type { Workbench } from './workbench'

const pathArgument = z
  .string()
  .min(1)
  .regex(/^[^\0]*$/)
  .describe("Relative to the shell's current folder. Absolute only if it is elsewhere.")

/** The three file tools of one goal. `lastSeen` maps each file to a digest of it as the model last knew it. */
export function fileTools(bench: Workbench, lastSeen: Map<string, string>): Tool[] {
  const { supervisor, terminal, secrets, files } = bench
  let areEditsAllowed = false

  async function requireThisMachine(signal: AbortSignal): Promise<void> {
    if (terminal.remote) throw new Failure(`The shell is on ${terminal.remote.name}, which file tools cannot reach.`)
    // Inside ssh or a shell with no hooks, the user's files may not be the ones on this machine.
    const { state } = terminal.tracker
    const { running } = terminal.log
    if (state.kind === 'unintegrated' || running?.by === 'user' || mayLeadElsewhere(running?.text ?? '')) {
      throw new Failure('A program or another shell has the terminal, so the current machine and folder are unknown.')
    }
    await confirmPane(terminal, signal)
  }

  async function locate(access: 'read' | 'write', given: string, signal: AbortSignal) {
    await requireThisMachine(signal)
    const situation = bench.situation()
    const expanded = expandHome(given, situation.home)
    const file = resolve(expanded, situation.cwd, situation)
    const relative = path.relative(situation.cwd, file)
    const shown = revealInvisible(relative && !relative.startsWith('..') ? relative : tildeFolder(file, situation.home))
    if (!bench.permits(access, file)) throw new Failure(`This goal is isolated, and may not ${access} ${shown}.`)
    return { situation, file, shown }
  }

  async function change(given: string, edit: (old?: TextFile) => string, signal: AbortSignal): Promise<ToolResult> {
    const { situation, file, shown } = await locate('write', given, signal)
    const old = await files.read(file)
    if (old && lastSeen.has(file) && lastSeen.get(file) !== digest(old.bytes)) {
      throw new Failure('The file has changed since you last read it. Read it again first.')
    }
    const text = edit(old)
    refuseStandIns(text, old?.text)
    const bytes = encode(text, old?.encoding)
    const diff = diffOf(old?.text ?? '', text)

    const verdict = judgeFile('write', file, situation)
    if (verdict.kind === 'ask' && !(areEditsAllowed && verdict.isOrdinary)) {
      const { reason, isOrdinary: canAllowAll } = verdict
      const decision = await supervisor.approve(
        { kind: 'edit', path: shown, isNew: !old, diff, reason, canAllowAll },
        signal,
      )
      if (decision.kind === 'decline') return declined(shown, decision.reason)
      await confirmPane(terminal, signal)
      areEditsAllowed ||= decision.kind === 'always' && canAllowAll
    }
    return bench.undoably(file, async () => {
      signal.throwIfAborted()
      const now = situation.realPath(file) === file ? await files.read(file) : null
      if (now && old ? !now.bytes.equals(old.bytes) : now !== old) {
        throw new Failure('The file changed while the edit waited. Read it again first.')
      }
      await files.save(file, bytes)
      lastSeen.set(file, digest(bytes))
      const { added, removed } = diff
      return {
        text: `${old ? 'Edited' : 'Created'} ${file}: ${added} lines added, ${removed} removed.`,
        step: { kind: 'edited', path: shown, isNew: !old, added, removed },
      }
    })
  }

  return [
    defineTool({
      name: 'read_file',
      description: 'Reads a text file, a page at a time.',
      schema: z.object({ path: pathArgument, ...PAGE_ARGUMENTS }),
      subject: (args) => args.path,
      async run({ path: given, from_line, from_column }, signal) {
        const { situation, file, shown } = await locate('read', given, signal)
        const verdict = judgeFile('read', file, situation)
        if (verdict.kind === 'ask') {
          const decision = await supervisor.approve({ kind: 'read', path: shown, reason: verdict.reason }, signal)
          if (decision.kind === 'decline') return declined(shown, decision.reason)
          await confirmPane(terminal, signal)
          if (situation.realPath(file) !== file) throw new Failure('The path changed while it waited for approval.')
        }
        const content = await files.read(file)
        if (!content) throw new Failure(`There is no file ${file}.`)
        lastSeen.set(file, digest(content.bytes))
        return {
          text: content.text
            ? readPage(withUnixLineEnds(content.text), bench, from_line, from_column)
            : 'The file is empty.',
          step: { kind: 'looked', at: shown },
        }
      },
    }),
    defineTool({
      name: 'write_file',
      description: 'Creates a text file, with its folders, or replaces one whole.',
      schema: z.object({ path: pathArgument, content: z.string() }),
      subject: (args) => args.path,
      run: ({ path: given, content }, signal) =>
        change(given, (old) => withLineEndsOf(old?.text ?? '', secrets.restore(content, old?.text ?? '')), signal),
    }),
    defineTool({
      name: 'edit_file',
      description: 'Replaces `old` with `new` in a text file. `old` must stand in the file exactly once.',
      schema: z.object({ path: pathArgument, old: z.string().min(1), new: z.string() }),
      subject: (args) => args.path,
      run: ({ path: given, old, new: replacement }, signal) =>
        change(
          given,
          (file) => {
            if (!file) throw new Failure('There is no such file. Use write_file to create it.')
            return replaceOnce(file.text, secrets.restore(old, file.text), secrets.restore(replacement, file.text))
          },
          signal,
        ),
    }),
  ]
}

function digest(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('base64')
}
