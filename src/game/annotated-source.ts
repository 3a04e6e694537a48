// Saves are keyed by the checksum of the program image, so an edited `.asm` file has no saves. To preserve its labels,
// comments and breakpoints across the edit, they are also stored under the file's path, together with the source that
// they refer to, and are remapped to the new lines when the file is opened.
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import * as z from 'zod/mini';
import { assembleSource } from '../asm/assemble.ts';
import { DebugMetadata, debugMetadataSchema } from '../debugger/debug-metadata.ts';
import { remapDebugMetadata } from '../debugger/remap-debug-metadata.ts';
import { isExistingPath, MEGABYTE, readBytes, writeFile } from '../storage/files.ts';
import { runWithLock } from '../storage/lock.ts';
import type { Game } from './game.ts';
import { filterMetadata } from './saving/annotation-keys.ts';

/** Large enough for the longest source that assembles, even with every character escaped. */
const MAX_FILE_BYTES = 64 * MEGABYTE;

const annotatedSourceSchema = z.object({
  files: z.readonly(z.array(z.object({ name: z.string(), text: z.string() })).check(z.minLength(1))),
  marks: debugMetadataSchema,
});

/** One version of a program's source, with its debug metadata. */
export type AnnotatedSource = z.infer<typeof annotatedSourceSchema>;

/**
 * Remaps the debug metadata of `previousVersion` to the current source. Returns the locations of annotated lines that
 * were removed.
 */
export function migrateDebugMetadata(game: Game, previousVersion = readAnnotatedSource(game)): string[] {
  const { source } = game.file;
  if (!source || !previousVersion || isDeepStrictEqual(previousVersion.files, source.files)) return [];
  // The assembler requests included files in the order in which they were originally read.
  const [mainFile, ...includedFiles] = previousVersion.files;
  const assembly = assembleSource(mainFile, () => includedFiles.shift() ?? mainFile);
  if (assembly.kind === 'diagnostics') return [];

  const { remapped: remappedMetadata, removedLocations } = remapDebugMetadata(
    previousVersion.marks,
    assembly.sourceMap,
    source.map,
  );
  game.debugMetadata.merge(remappedMetadata);
  return removedLocations;
}

/**
 * Returns a function that writes the debug metadata if it has changed since the previous call. It keeps the items that
 * another client has stored for the same source, and omits those that this client has deleted.
 */
export function createAnnotatedSourceWriter(game: Game): () => void {
  const path = computeAnnotatedSourcePath(game);
  const files = game.file.source?.files;
  let lastWrittenJson: string | undefined;
  return () => {
    const metadataJson = path && JSON.stringify(game.debugMetadata);
    if (!path || metadataJson === lastWrittenJson) return;
    lastWrittenJson = metadataJson;
    if (game.debugMetadata.isEmpty && !isExistingPath(path)) return;
    const { debugMetadata, annotationLog } = game.annotations.serialize();
    runWithLock(dirname(path), () => {
      const storedSource = readAnnotatedSource(game);
      const mergedMetadata = new DebugMetadata();
      mergedMetadata.merge(debugMetadata);
      if (storedSource && isDeepStrictEqual(storedSource.files, files))
        mergedMetadata.merge(filterMetadata(storedSource.marks, (key) => !annotationLog.wasDeleted(key)));
      if (!isDeepStrictEqual(storedSource, { files, marks: mergedMetadata.toJSON() }))
        writeFile(path, JSON.stringify({ files, marks: mergedMetadata }));
    });
  };
}

function readAnnotatedSource(game: Game): AnnotatedSource | undefined {
  const path = computeAnnotatedSourcePath(game);
  try {
    return path
      ? annotatedSourceSchema.parse(JSON.parse(readBytes(path, MAX_FILE_BYTES).toString()))
      : undefined;
  } catch {
    // The file usually does not exist. If it is corrupt, the previous version's saves still contain the debug metadata.
    return undefined;
  }
}

function computeAnnotatedSourcePath({ file, options }: Game): string | undefined {
  if (!file.source || !file.path || !options.isAutosaveEnabled) return undefined;
  return join(options.savesDirectory, 'sources', `${crc32(file.path).toString(16)}.json`);
}
