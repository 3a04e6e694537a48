// Entry point of `npm start`. npm runs it from the checkout root, but path arguments are relative to the user's working
// directory (INIT_CWD). Saves always go in the checkout, which may also contain a challenge.bin.
import './ready.js';
import { resolve } from 'node:path';

process.env.SYNACOR_CHECKOUT = process.cwd();
process.argv.splice(2, 0, '--saves', resolve('saves'));
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/synacor.js');
