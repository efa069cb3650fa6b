import { Failure } from './failure'
import { placeholdersIn } from '../redaction/redaction'
import { OMISSION } from './text'

/**
 * Refuses a model's text that has copied what only stands in for something: a secret's placeholder, or the note of a cut.
 * One that `original` itself holds is plain text.
 */
export function refuseStandIns(text: string, original = ''): void {
  const stray = placeholdersIn(text).find((placeholder) => !original.includes(placeholder))
  if (stray) {
    throw new Failure(
      `${stray} stands for a secret that was hidden from the model, and must not take the real value's place. ` +
        'Have the shell read the value from where it is kept.',
    )
  }
  if (text.includes(OMISSION) && !original.includes(OMISSION)) {
    throw new Failure(
      `${OMISSION} stands for text that was cut, which would be lost. Read that part, or edit around it.`,
    )
  }
}
