/** Whether `file` is `folder` or lies below it. Both are absolute and normalised, with forward slashes. */
export function isInside(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder === '/' ? '/' : `${folder}/`)
}
