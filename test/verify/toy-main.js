// Runs the toy VM as a process. Usage: node toy-main.js QUIRK,QUIRK [PROGRAM]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { runToyVm } from './toy-vm.js';

const [quirks, path] = [process.argv[2].split(','), process.argv[3]];
if (quirks.includes('keeps files')) {
  if (existsSync('state.sav')) throw new Error('resuming an old game');
  writeFileSync('state.sav', readFileSync('notes.txt'));
  writeFileSync('notes.txt', 'overwritten');
}
const bytes = readFileSync(quirks.includes('fixed path') ? 'challenge.bin' : path);
runToyVm(bytes, readFileSync(0, 'latin1'), quirks, { write: (text) => process.stdout.write(text, 'latin1') });
