import { posix } from 'node:path'
import { isInside } from '../base/paths'
import { mayHoldSecrets } from './secrets'
import type { Situation } from './situation'

/** Where a part of a command runs. After a `cd` that may have failed, there are several possible `folders`. */
export interface Place {
  project: string
  folders: string[]
  situation: Situation
}

/** Whether a program shows what is in a file, or only its name, size and the like. */
export type Exposure = 'contents' | 'names'

/** Not normalised first: `link/..` is the parent of the link's target. */
export function resolve(path: string, folder: string, situation: Situation): string {
  return situation.realPath(path.startsWith('/') ? path : `${folder === '/' ? '' : folder}/${path}`)
}

/** Why one of `paths` may not be read unasked, if there is a reason. */
export function objectToPaths(paths: string[], exposure: Exposure, place: Place): string | undefined {
  const { project, folders, situation } = place
  for (const path of paths) {
    for (const folder of folders) {
      const real = resolve(path, folder, situation)
      if (!isInside(real, project)) return `${path} is outside the project.`
      const names = [real, posix.resolve(folder, path)].map((name) => posix.relative(project, name))
      if (exposure === 'contents' && names.some(mayHoldSecrets)) return `${path} may hold secrets.`
    }
  }
  return undefined
}
