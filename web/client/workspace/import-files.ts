// The files of an import, by path, from a drop or a file picker.

export interface Chosen {
  /** Of the folder, if one folder was chosen. Paths start inside it. */
  name: string;
  files: [path: string, file: File][];
}

// The server leaves these out too; this spares sending them. A vault's settings say how its lines break,
// and a name with an id of Notion's is a page, such as ".NET".
const isHidden = (path: string) =>
  /(^|\/)(\.(?![^/]* [0-9a-f]{32})|(node_modules|__MACOSX)(\/|$))/.test(path) &&
  !/(^|\/)\.obsidian(\/app\.json)?$/.test(path);

export function picked(list: FileList): Chosen {
  const name = list[0]?.webkitRelativePath.split("/")[0] ?? "";
  const pathOf = (file: File) => (name ? file.webkitRelativePath.slice(name.length + 1) : file.name);
  const files = [...list].map((file): Chosen["files"][number] => [pathOf(file), file]);
  return { name, files: files.filter(([path]) => !isHidden(path)) };
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives the next hundred or so.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

/** It must be called during the drop, after which a browser forgets the items. */
export async function dropped(data: DataTransfer, signal: AbortSignal): Promise<Chosen> {
  const tops = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (tops.length === 0) return picked(data.files);
  const files: Chosen["files"] = [];
  const gather = async (entries: FileSystemEntry[], folder: string) => {
    for (const entry of entries) {
      signal.throwIfAborted();
      const path = folder + entry.name;
      if (isHidden(path)) continue;
      if (isFolder(entry)) await gather(await entriesOf(entry), `${path}/`);
      else files.push([path, await new Promise((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail))]);
    }
  };
  const only = tops.length === 1 ? tops.find(isFolder) : undefined;
  await gather(only ? await entriesOf(only) : tops, "");
  return { name: only?.name ?? "", files };
}
