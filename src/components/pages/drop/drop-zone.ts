import {html} from "htl";

export type Dropped = [path: string, file: File][];

/** A place to drop files or folders, with buttons that do the same from the keyboard. */
export function dropZone(onFiles: (files: Dropped) => void): HTMLElement {
  const picker = (label: string, webkitdirectory: boolean) => {
    const input = html<HTMLInputElement>`<input type="file" multiple hidden />`;
    input.webkitdirectory = webkitdirectory;
    input.onchange = () => {
      onFiles([...input.files!].map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = "";
    };
    return [html`<button type="button" onclick=${() => input.click()}>${label}</button>`, input];
  };
  const zone = html<HTMLElement>`<div class="drop-zone">
    <strong>Drop dumps or their folders here</strong>
    <div>${picker("Choose files", false)} ${picker("Choose a folder", true)}</div>
  </div>`;
  // A file dropped beside the zone would otherwise replace the page.
  document.ondragover = (event) => (event.preventDefault(), zone.classList.add("over"));
  document.ondragleave = () => zone.classList.remove("over");
  document.ondrop = async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const found = [...event.dataTransfer!.items].map((item): Dropped | Promise<Dropped> => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [[file.name, file]] : [];
    });
    onFiles((await Promise.all(found)).flat());
  };
  return zone;
}

async function filesUnder(entry: FileSystemEntry): Promise<Dropped> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  const files: Dropped = [];
  // A reader gives a folder's entries a hundred at a time.
  for (let entries; (entries = await next()).length;)
    for (const inner of entries) files.push(...(await filesUnder(inner)));
  return files;
}
