/** Application keys, the mouse in each encoding, bracketed paste, held frames and clusters. */
const PRIVATE_MODES = [1, 5, 9, 45, 66, 1000, 1002, 1003, 1005, 1006, 1015, 1016, 2004, 2026, 2027]

/** Undoes what a program may have set. The cursor is saved around the steps that would move it. */
export const DEFAULT_MODES = [
  // Leaving the alternate screen restores a cursor, which in tmux is an old one unless that screen was entered first.
  '\x1b[?1049h\x1b[?1049l',
  '\x1b7\x1b[r\x1b[?6l\x1b8',
  ...PRIVATE_MODES.map((mode) => `\x1b[?${mode}l`),
  '\x1b[?7h\x1b[?25h\x1b[4l\x1b>\x1b(B\x0f\x1b[0 q\x1b[0m',
].join('')

export const CLEAN_SCREEN = `${DEFAULT_MODES}\x1b[H\x1b[2J`

/** A control sequence, a string with its end if it has one, one of the two oldest queries, or a broken start. */
const SEQUENCE =
  /(?:\x1b\[|\x9b)([ -?]*[@-~])|(?:\x1b\]|\x9d)([^\x07\x18\x1a\x1b\x9c]*)(?:\x1b\\|[\x07\x9c])?|(?:\x1b[PX^_]|[\x90\x98\x9e\x9f])[^\x18\x1a\x1b\x9c]*(?:\x1b\\|\x9c)?|\x1bZ|[\x05\x9a\x9b]|\x1b(?![ -/]*[0-Z\\`-~])/g

/** Drawing, moving and the cursor's shape. Other keyboard protocols are not here, since no other view speaks them. */
const QUIET_CONTROL = /^(?:[\d;:]*(?:[@A-MPSTXZ`abd-hlmrsu]| [@Aq]|"q|'[}~])|\?\d*[JK]|!p)$/
const PRIVATE_MODE = /^\?([\d;]*)([hl])$/
const QUIET_MODES = new Set([...PRIVATE_MODES, 6, 7, 12, 25, 47, 1047, 1048, 1049])
/** Titles and links. */
const QUIET_COMMAND = /^[0128];/

/**
 * Keeps only the sequences that no terminal answers. An answer would come back among the user's keys, where nothing
 * tells the two apart for sure, so the pane's mirror answers instead.
 */
export function withoutQueries(text: string): string {
  return text.replace(SEQUENCE, (whole, control: string | undefined, command: string | undefined) => {
    if (control === undefined) return QUIET_COMMAND.test(command ?? '') ? whole : ''
    const [, modes, setting] = PRIVATE_MODE.exec(control) ?? []
    if (modes === undefined) return QUIET_CONTROL.test(control) ? whole : ''
    const quiet = modes.split(';').filter((mode) => QUIET_MODES.has(Number(mode)))
    return quiet.length > 0 ? `\x1b[?${quiet.join(';')}${setting}` : ''
  })
}
