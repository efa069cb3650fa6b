/** The terminal's own palette, so that these follow its theme. */
export const SGR = {
  bold: '1',
  red: '31',
  green: '32',
  yellow: '33',
  blue: '34',
  magenta: '35',
  cyan: '36',
  grey: '90',
}

export function paint(text: string, sgr: string): string {
  return sgr && text ? `\x1b[${sgr}m${text}\x1b[0m` : text
}
