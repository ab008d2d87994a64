import { prepare } from './project.mjs';

prepare();
// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, 'serve');
await import('../dist/headcount.js');
