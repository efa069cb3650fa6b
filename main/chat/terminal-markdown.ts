import { isForThePrompt } from '../../preload/contract/code-languages'
import { stripControls } from '../base/text'
import type { PrintedLine } from '../terminal/above-prompt'
import { SGR } from './colours'
import { highlightLastLine } from './highlight'
import { WordWrap } from './word-wrap'

const FENCE = /^(\s*)(`{3,}|~{3,})\s*([^\s`]*)[^`]*$/
/** A line that has only these so far may still turn out to be a fence, a heading or an item of a list. */
const UNDECIDED = /^[\s`~#*+\-\d.)]{0,40}$|^\s*(```|~~~)/
const LEAD = /^(?<indent> *)(?:(?<heading>#{1,6} +)|(?<bullet>[-*+] +)|(?<number>\d+[.)] +))?/

/** Longer rows are hard to read, and would break in mid-word when the panel opens. */
const MAX_PROSE_WIDTH = 100

interface Paragraph {
  wrap: WordWrap
  isHeading: boolean
  isBold: boolean
  isCode: boolean
}

interface CodeBlock {
  fence: string
  indent: number
  language: string
  code?: string
  lastLine?: string
}

/** Turns Markdown into a terminal's rows as it streams in. Prose is wrapped at words, and code is left to wrap by itself. */
export class TerminalMarkdown {
  readonly #width: () => number
  /** What has arrived of the current line and cannot be drawn yet. */
  #held = ''
  #paragraph?: Paragraph
  #block?: CodeBlock

  constructor(width: () => number) {
    this.#width = width
  }

  /** The row that is still growing. */
  get tail(): string {
    return this.#block?.lastLine ?? this.#paragraph?.wrap.tail ?? ''
  }

  /** Returns the lines that the text completes. */
  add(delta: string): PrintedLine[] {
    const pieces = stripControls(delta.replaceAll('\r', '')).split('\n')
    return pieces.flatMap((piece, index) => {
      this.#held += piece
      return this.#draw(index < pieces.length - 1)
    })
  }

  end(): PrintedLine[] {
    return [...(this.#held || this.#paragraph ? this.#draw(true) : []), ...this.#closeBlock(false)]
  }

  #draw(isWhole: boolean): PrintedLine[] {
    if (this.#block) return isWhole ? this.#drawCode(this.#block) : []
    if (!this.#paragraph && !isWhole && UNDECIDED.test(this.#held)) return []
    const opening = this.#paragraph ? null : FENCE.exec(this.#held)
    if (!opening) return this.#drawProse(isWhole).map((text) => ({ text }))
    const [, indent = '', fence = '', language = ''] = opening
    this.#block = { fence, indent: indent.length, language: language.toLowerCase() }
    this.#held = ''
    return []
  }

  /** A block's last line waits as the tail, so that it can carry the whole block's code once that is known. */
  #drawCode(block: CodeBlock): PrintedLine[] {
    const line = this.#held.replace(new RegExp(`^ {0,${block.indent}}`), '')
    this.#held = ''
    if (line.trim().startsWith(block.fence) && /^[`~]+$/.test(line.trim())) return this.#closeBlock(true)
    const earlier = block.lastLine === undefined ? [] : [{ text: block.lastLine }]
    block.code = block.code === undefined ? line : `${block.code}\n${line}`
    block.lastLine = highlightLastLine(block.code, block.language).replaceAll('\t', '    ')
    return earlier
  }

  /** Half a command can do something else altogether, so a block that was cut off is not offered. */
  #closeBlock(isWhole: boolean): PrintedLine[] {
    const { lastLine, code, language = '' } = this.#block ?? {}
    this.#block = undefined
    return lastLine === undefined
      ? []
      : [{ text: lastLine, code: isWhole && isForThePrompt(language) ? code : undefined }]
  }

  #drawProse(isWhole: boolean): string[] {
    const rows: string[] = []
    const paragraph = (this.#paragraph ??= this.#beginParagraph())
    // Asterisks at the end may be half of a marker, and a last surrogate half of a character.
    const ready = isWhole ? this.#held : this.#held.replace(/(\*{1,2}|[\ud800-\udbff])$/, '')
    this.#held = this.#held.slice(ready.length)
    const pieces = ready.replaceAll('\t', '    ').split(/(`|\*\*)/)
    for (const [index, piece] of pieces.entries()) {
      const opensBold = /^([^\s/*]|$)/.test(pieces[index + 1] ?? '')
      if (piece === '`') paragraph.isCode = !paragraph.isCode
      else if (piece === '**' && !paragraph.isCode && (paragraph.isBold || opensBold))
        paragraph.isBold = !paragraph.isBold
      else for (const row of paragraph.wrap.add(piece, styleOf(paragraph))) rows.push(row)
    }
    if (!isWhole) return rows
    this.#paragraph = undefined
    return [...rows, paragraph.wrap.tail]
  }

  #beginParagraph(): Paragraph {
    const lead = LEAD.exec(this.#held)
    const { indent = '', heading, bullet, number = '' } = lead?.groups ?? {}
    const shown = indent + (bullet ? '• ' : number)
    this.#held = shown + this.#held.slice(lead?.[0].length)
    // The last column stays free, so that no row can wrap by itself.
    const wrap = new WordWrap(Math.min(MAX_PROSE_WIDTH, this.#width() - 1), shown.length)
    return { wrap, isHeading: heading !== undefined, isBold: false, isCode: false }
  }
}

function styleOf({ isHeading, isBold, isCode }: Paragraph): string {
  return [(isHeading || isBold) && SGR.bold, isCode && SGR.blue].filter(Boolean).join(';')
}
