import { isForThePrompt } from '../../preload/contract/code-languages'
import { route } from './route'

const OPENING = /^( *)(`{3,}(?!`)(?=[^`]*$)|~{3,})\s*(\S*)/

/** The code of each fenced block that has its end. */
export function codeBlocks(markdown: string): string[] {
  return Array.from(blocksIn(markdown), ({ code }) => code)
}

export function lastCodeForThePrompt(markdown: string): string | undefined {
  return [...blocksIn(markdown)].findLast(({ language }) => isForThePrompt(language))?.code
}

export function endOfFirstBlock(markdown: string): number | undefined {
  const [block] = blocksIn(markdown)
  return block?.end
}

function* blocksIn(markdown: string): Generator<{ code: string; language: string; end: number }> {
  let open: { fence: string; language: string; indent: RegExp; lines: string[] } | undefined
  let end = -1
  for (const raw of markdown.split('\n')) {
    const line = raw.replaceAll('\r', '')
    const bare = line.trim()
    end += raw.length + 1
    if (!open) {
      const [, indent = '', fence, language = ''] = OPENING.exec(line) ?? []
      if (fence) open = { fence, language, indent: new RegExp(`^ {0,${indent.length}}`), lines: [] }
    } else if (bare.startsWith(open.fence) && /^[`~]+$/.test(bare)) {
      yield { code: open.lines.join('\n'), language: open.language, end }
      open = undefined
    } else open.lines.push(line.replace(open.indent, ''))
  }
}

/** The one command of a reply that was asked for nothing else. Undefined if the model wrote prose instead. */
export function commandIn(reply: string, isCommand: (word: string) => boolean): string | undefined {
  const bare = reply.trim().replace(/^(`+)([^`]+)\1$/, '$2')
  const isBareCommand = !bare.includes('\n') && /^[ -~]/.test(bare) && route(bare, isCommand) === 'shell'
  const command = codeBlocks(reply)[0] ?? (isBareCommand ? bare : '')
  return command.trim().replace(/^\$ /, '') || undefined
}
