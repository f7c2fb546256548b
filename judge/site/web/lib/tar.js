// Packing a folder that was chosen in the browser, as a GNU tar.

const BLOCK_BYTES = 512;
const NAME_BYTES = 100;
const encoder = new TextEncoder();

/** @type {(name: Uint8Array, content: Blob, type: string, mode: number) => BlobPart[]} */
function makeEntry(name, content, type, mode) {
  const header = new Uint8Array(BLOCK_BYTES);
  /** @type {(at: number, text: string) => void} */
  const put = (at, text) => header.set(encoder.encode(text), at);
  /** @type {(number: number, digits: number) => string} */
  const octal = (number, digits) => number.toString(8).padStart(digits, "0");
  header.set(name.subarray(0, NAME_BYTES));
  put(100, octal(mode, 7));
  put(108, octal(0, 7)); // The owner,
  put(116, octal(0, 7)); // and the group.
  put(124, octal(content.size, 11));
  put(136, octal(0, 11)); // The time.
  put(148, " ".repeat(8)); // The checksum counts itself as spaces.
  put(156, type);
  put(257, "ustar  ");
  put(148, `${octal(header.reduce((sum, byte) => sum + byte), 6)}\0`);
  const padding = (BLOCK_BYTES - content.size % BLOCK_BYTES) % BLOCK_BYTES;
  return [header, content, new Uint8Array(padding)];
}

/** @param {File} file */
async function packFile(file) {
  const path = file.webkitRelativePath;
  const name = encoder.encode(path);
  const start = await file.slice(0, 2).text().catch(() => {
    throw new Error(`${path} cannot be read: choose the folder again`);
  });
  // A browser does not tell which files may be run.
  const entry = makeEntry(name, file, "0", start === "#!" ? 0o755 : 0o644);
  if (name.length < NAME_BYTES) {
    return entry;
  }
  return [...makeEntry(encoder.encode("././@LongLink"), new Blob([name, "\0"]), "L", 0), ...entry];
}

/** @param {File[]} files all that a folder has; Git's own are left out */
export async function packFolder(files) {
  const kept = files.filter((file) => !file.webkitRelativePath.includes("/.git/"));
  if (kept.length === 0) {
    throw new Error("the folder has no files");
  }
  const entries = await Promise.all(kept.map(packFile));
  const [folder] = kept[0].webkitRelativePath.split("/");
  return new File([...entries.flat(), new Uint8Array(2 * BLOCK_BYTES)], `${folder}.tar`);
}
