import { expect, test } from 'vitest'
import { Recall } from '../../main/chat/recall'

test('Up passes on to the shell after the questions since the last command, however often one was asked', () => {
  const recall = new Recall(() => [])
  recall.remember('?old')
  recall.noteCommand()
  for (const line of ['?one', '?two', '?one']) recall.remember(line)
  const steps = Array.from({ length: 3 }, () => recall.step('\x1b[A', () => ''))
  expect(steps.map(({ text, passesOn }) => passesOn || text)).toEqual(['?one', '?two', true])
})
