/** Files by their paths. */
export type Files = Map<string, File>;

/** Calls `open` with whatever is dropped on the page or chosen with its buttons. */
export function acceptFiles(open: (files: Promise<Files>) => void): void {
  for (const id of ['files', 'folder']) {
    const input = document.getElementById(id) as HTMLInputElement;
    document.getElementById(`choose-${id}`)!.addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
      const files = new Map([...input.files!].map((file) => [file.webkitRelativePath || file.name, file]));
      // Otherwise choosing the same files again, after an edit, would do nothing.
      input.value = '';
      open(Promise.resolve(files));
    });
  }
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    open(readDrop(event.dataTransfer!));
  });
}

async function readDrop({ items }: DataTransfer): Promise<Files> {
  const files: Files = new Map();
  // The items are gone after the first await, so all are taken before it.
  const reads = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? readEntry(entry, files) : file && files.set(file.name, file);
  });
  await Promise.all(reads);
  return files;
}

async function readEntry(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  // A folder comes in batches, and an empty one is the last.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => readEntry(child, files)));
  }
}
