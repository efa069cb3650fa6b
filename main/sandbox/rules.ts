import path from 'node:path'
import { isInside } from '../base/paths'

/** `private` is a folder of the host's that a sandbox replaces with an empty one of its own, or else hides. */
export type Access = 'read' | 'hidden' | 'private' | 'write'

/** Holds for a real path and all below it, except where a deeper rule says otherwise. With no rule, a path is read-only. */
export interface Rule {
  path: string
  access: Access
}

/** Of two rules for one path, the later of these wins. */
const PRECEDENCE: Access[] = ['read', 'hidden', 'private', 'write']

/** One rule for each path, with folders before what is in them, so that each rule overrides those before it. */
export function inOrder(rules: Rule[]): Rule[] {
  const rank = ({ access }: Rule) => PRECEDENCE.indexOf(access)
  const sorted = [...rules].sort((a, b) => a.path.length - b.path.length || rank(a) - rank(b))
  return [...new Map(sorted.map((rule) => [rule.path, rule])).values()]
}

/** `rules` must be in order. */
export function accessTo(file: string, rules: Rule[]): Access {
  return rules.findLast((rule) => isInside(file, rule.path))?.access ?? 'read'
}

export function accessAround(file: string, rules: Rule[]): Access {
  return accessTo(path.dirname(file), rules)
}
