// Node loads this before every program of the command. It waits for a runner to show itself.
const { existsSync, realpathSync } = require('node:fs');
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const { isMainThread } = require('node:worker_threads');
const { harmless, isOutermost } = require('./records.cjs');

const HOOKS = [
  [/\/mocha\/lib\/mocha\.c?js$/, './mocha.cjs'],
  [/\/jest-config\/build\/index\.js$/, './jest.cjs'],
];

if (isMainThread && isOutermost()) {
  require('./node-test.cjs');

  const { load } = Module.prototype;
  Module.prototype.load = function (file, ...rest) {
    const result = load.call(this, file, ...rest);
    for (const [pattern, hook] of HOOKS) if (pattern.test(file)) harmless(require(hook).attach)(this);
    return result;
  };

  const [, main = ''] = process.argv;
  if (
    main.includes('vitest') &&
    existsSync(main) &&
    /\/vitest\/[^/]+$|\/vitest\/dist\//.test(realpathSync(main))
  )
    Module.register?.(pathToFileURL(`${__dirname}/vitest-loader.mjs`));
}
