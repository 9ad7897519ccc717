import { cruise } from 'dependency-cruiser';

const MOST_FILES_IN_A_CYCLE = 9;

/** @type {import('dependency-cruiser').IForbiddenRuleType[]} */
const RULES = [
  {
    name: 'a cycle at run time',
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
  },
  {
    name: 'a cycle that crosses a folder',
    from: { path: '^(.+)/[^/]+$' },
    to: { circular: true, pathNot: '^$1/[^/]+$' },
  },
];

/**
 * Finds the import cycles that the project forbids. One of types alone is allowed, if it is small and within one folder.
 * @param {string} baseDir
 * @param {string[]} folders
 * @returns {Promise<string[]>} A line for each.
 */
export async function forbiddenCycles(baseDir, folders) {
  const options = { baseDir, includeOnly: `^(${folders.join('|')})/`, tsPreCompilationDeps: true };
  const { output } = await cruise(folders, { ...options, validate: true, ruleSet: { forbidden: RULES } });
  const { summary, modules } = /** @type {import('dependency-cruiser').ICruiseResult} */ (output);
  const faults = summary.violations.map(
    ({ rule, from, cycle = [] }) => `${rule.name}: ${[from, ...cycle.map(({ name }) => name)].join(' -> ')}`,
  );

  // Cycles that share a file count as one.
  const circularImports = new Map(
    modules.map(({ source, dependencies }) => [source, dependencies.filter(({ circular }) => circular)]),
  );
  for (const start of circularImports.keys()) {
    const files = new Set([start]);
    for (const file of files) {
      for (const { resolved } of circularImports.get(file) ?? []) files.add(resolved);
      circularImports.delete(file);
    }
    if (files.size > MOST_FILES_IN_A_CYCLE)
      faults.push(`a cycle of ${files.size} files: ${[...files].join(', ')}`);
  }
  return faults;
}
