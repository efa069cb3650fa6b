// The direction of imports, as docs/architecture.md describes it.

/** Top to bottom. A folder may import only from the rows below its own. */
const MAIN_LAYERS = [
  ['desktop'],
  ['cli'],
  ['remote'],
  ['workspace'],
  ['suggest', 'chat', 'agent'],
  ['conversation', 'policy', 'checkpoints', 'sandbox'],
  ['llm', 'terminal'],
  ['shell', 'git', 'storage'],
  ['base'],
  ['redaction'],
]

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })

const mainLayers = MAIN_LAYERS.flatMap((row, index) =>
  row.map((folder) =>
    forbid(
      `${folder}-imports-downwards`,
      { path: `^main/${folder}/` },
      { path: '^main/', pathNot: `^main/(${[folder, ...MAIN_LAYERS.slice(index + 1).flat()].join('|')})/` },
    ),
  ),
)

module.exports = {
  forbidden: [
    ...mainLayers,
    forbid('every-folder-has-a-layer', { path: '^main/', pathNot: `^main/(${MAIN_LAYERS.flat().join('|')})/` }, {}),
    forbid('no-cycles', {}, { circular: true }),
    forbid('main-shares-only-the-contract', { path: '^main/' }, { path: '^(renderer|preload/(?!contract/))' }),
    forbid('renderer-shares-only-the-contract', { path: '^renderer/' }, { path: '^(main|preload/(?!contract/))' }),
    forbid(
      'contract-imports-nothing-of-ours',
      { path: '^preload/contract/' },
      { path: '^(main|renderer|preload/index)' },
    ),
    forbid('renderer-has-no-node', { path: '^(renderer|preload)/' }, { dependencyTypes: ['core'] }),
    forbid('nothing-imports-the-app', { path: '^renderer/(?!app/)' }, { path: '^renderer/app/' }),
    forbid('state-and-ui-import-no-feature', { path: '^renderer/(state|ui)/' }, { path: '^renderer/(?!$1/)' }),
    forbid(
      'electron-stays-in-desktop',
      { pathNot: '^(main/desktop/|preload/index)' },
      { path: 'node_modules/electron/' },
    ),
    forbid(
      'models-stay-in-llm',
      { pathNot: '^main/llm/' },
      { path: 'node_modules/(openai|js-tiktoken|node-llama-cpp)/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
}
