/** False for a block that holds data or output, which the user would hardly want on the command line. */
export function isForThePrompt(language: string): boolean {
  return !/^(text|diff|json|ya?ml|toml|ini|output|log)$/i.test(language)
}
