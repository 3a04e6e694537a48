import { posix } from 'node:path';
import { crc32, gunzipSync } from 'node:zlib';
import { findKey } from 'es-toolkit';
import { unzipSync } from 'fflate/browser';
import { unpackTar } from 'modern-tar';
import { FileError, MEGABYTE } from './files.ts';
import { MAX_ARCHIVE_BYTES, type MemberFile } from './members.ts';

const ZIP_SIGNATURES = ['PK\x03\x04', 'PK\x05\x06'];
const GZIP_SIGNATURE = '\x1f\x8b';
const TAR_SIGNATURE = { text: 'ustar', offset: 257 };
/** Signature of a zip central directory entry, and the offsets of its fields. */
const ZIP_ENTRY = { signature: 'PK\x01\x02', flagsOffset: 8, checksumOffset: 16 };
const ZIP_ENCRYPTED_FLAG = 1;
/** The stored and deflate methods. */
const SUPPORTED_ZIP_METHODS = [0, 8];
const ZIP_METHOD_NAMES: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
};
const UNSUPPORTED_SIGNATURES = {
  bzip2: 'BZh',
  xz: '\xfd7zXZ\0',
  Zstandard: '(\xb5/\xfd',
  '7z': '7z\xbc\xaf',
  RAR: 'Rar!\x1a',
};

const TOO_LARGE_CAUSE = `unpacks to more than ${MAX_ARCHIVE_BYTES / MEGABYTE} MB`;

/** The archive is valid, but can't be extracted. The message is the cause, as a predicate. */
class UnsupportedArchiveError extends Error {}

/**
 * Extracts the files of a tar, gzipped tar or zip archive. Returns undefined for any other format. The format is
 * detected from `bytes`, because browsers rename and decompress downloads.
 */
export async function unpackArchive(name: string, bytes: Buffer): Promise<MemberFile[] | undefined> {
  const isZip = ZIP_SIGNATURES.some((signature) => hasSignature(bytes, signature));
  try {
    if (isZip) return extractZip(bytes);
    const format = findKey(UNSUPPORTED_SIGNATURES, (signature) => hasSignature(bytes, signature));
    if (format) throw new UnsupportedArchiveError(`uses ${format} compression, which is not supported`);
    if (!hasSignature(bytes, GZIP_SIGNATURE)) return await extractTar(bytes);
    const decompressed = gunzipSync(bytes, { maxOutputLength: MAX_ARCHIVE_BYTES });
    return (await extractTar(decompressed)) ?? [createMember(name.replace(/\.gz$/i, ''), decompressed)];
  } catch (error) {
    const cause = isZip && isEncryptedZip(bytes) ? 'is encrypted' : findUnsupportedCause(error);
    throw new FileError(
      cause
        ? `${name} ${cause}. Unpack it yourself and open challenge.bin.`
        : `${name} is a damaged or incomplete archive. Download it again.`,
    );
  }
}

function findUnsupportedCause(error: unknown): string | undefined {
  if (error instanceof UnsupportedArchiveError) return error.message;
  return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? TOO_LARGE_CAUSE : undefined;
}

async function extractTar(bytes: Buffer): Promise<MemberFile[] | undefined> {
  if (!hasSignature(bytes, TAR_SIGNATURE.text, TAR_SIGNATURE.offset)) return undefined;
  // Without `strict`, a truncated file would be returned with no error.
  const entries = await unpackTar(bytes, { strict: true, filter: ({ type }) => type === 'file' });
  return entries.map(({ header, data }) => createMember(header.name, data ?? new Uint8Array()));
}

function extractZip(bytes: Buffer): MemberFile[] {
  let totalBytes = 0;
  const files = unzipSync(bytes, {
    filter: ({ originalSize, compression }) => {
      totalBytes += originalSize;
      if (totalBytes > MAX_ARCHIVE_BYTES) throw new UnsupportedArchiveError(TOO_LARGE_CAUSE);
      if (!SUPPORTED_ZIP_METHODS.includes(compression))
        throw new UnsupportedArchiveError(
          `uses ${ZIP_METHOD_NAMES[compression] ?? `method ${compression}`} compression, which is not supported`,
        );
      return true;
    },
  });
  const checksums = new Set(readZipEntryField(bytes, ZIP_ENTRY.checksumOffset));
  if (Object.values(files).some((data) => !checksums.has(crc32(data))))
    throw new Error('CRC-32 mismatch in a zip entry.');
  return Object.entries(files).map(([path, data]) => createMember(path, data));
}

function isEncryptedZip(bytes: Buffer): boolean {
  return readZipEntryField(bytes, ZIP_ENTRY.flagsOffset).some((flags) => flags & ZIP_ENCRYPTED_FLAG);
}

/**
 * Reads the 32 bits at `fieldOffset` in each central directory entry. fflate neither checks nor exposes the CRC-32 and
 * the flags. A false signature match only adds a value.
 */
function readZipEntryField(bytes: Buffer, fieldOffset: number): number[] {
  const { signature } = ZIP_ENTRY;
  const values: number[] = [];
  for (let offset = bytes.indexOf(signature); offset >= 0; offset = bytes.indexOf(signature, offset + 1)) {
    if (offset + fieldOffset + 4 <= bytes.length) values.push(bytes.readUInt32LE(offset + fieldOffset));
  }
  return values;
}

/** Normalises `name`: some Windows programs use `\` as the separator, and tar often adds a `./` prefix. */
function createMember(name: string, data: Uint8Array): MemberFile {
  return { path: posix.normalize(name.replaceAll('\\', '/')), size: data.length, read: () => data };
}

function hasSignature(bytes: Buffer, signature: string, offset = 0): boolean {
  return bytes.toString('latin1', offset, offset + signature.length) === signature;
}
