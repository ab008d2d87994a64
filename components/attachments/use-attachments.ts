import { type ClipboardEvent, useState } from 'react';
import { useDropzone } from 'react-dropzone';

/** The server judges each file. This keeps a request small enough to reach it. */
const MOST_MB = 20;

interface Attached {
  id: number;
  name: string;
  bytes: number;
  base64: string;
}

let lastId = 0;

const read = (file: File) =>
  new Promise<Attached>((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.onload = () =>
      resolve({
        id: ++lastId,
        name: file.name,
        bytes: file.size,
        base64: String(reader.result).split(',')[1] ?? '',
      });
    reader.readAsDataURL(file);
  });

/** Office programs copy a picture of the text along with it. */
function preferText(event: ClipboardEvent) {
  const { types } = event.clipboardData;
  if (types.includes('text/html') && types.includes('text/plain')) event.stopPropagation();
}

/** Files that are picked, dropped on the element that has `zone`, or pasted into it. */
export function useAttachments() {
  const [files, setFiles] = useState<Attached[]>([]);
  const [error, setError] = useState<string>();

  async function add(added: File[]) {
    const bytes = [...files.map((file) => file.bytes), ...added.map((file) => file.size)];
    if (bytes.reduce((sum, size) => sum + size, 0) > MOST_MB * 2 ** 20)
      return setError(
        `Attach at most ${MOST_MB} MB in all. ${added.map(({ name }) => name).join(', ')} would pass that.`,
      );
    setError(undefined);
    await Promise.all(added.map(read)).then(
      (more) => setFiles((before) => [...before, ...more]),
      (failure: Error) => setError(failure.message),
    );
  }
  const dropzone = useDropzone({ onDrop: add, noClick: true, noKeyboard: true });

  return {
    files,
    error,
    zone: {
      ...dropzone.getRootProps({ onPaste: preferText }),
      'data-dropping': dropzone.isDragActive || undefined,
    },
    input: dropzone.getInputProps(),
    pick: dropzone.open,
    remove: (id: number) => setFiles(files.filter((file) => file.id !== id)),
    clear: () => setFiles([]),
    toSend: () => files.map(({ name, base64 }) => ({ name, base64 })),
  };
}

export type Attachments = ReturnType<typeof useAttachments>;
