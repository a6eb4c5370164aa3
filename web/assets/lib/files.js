// Files that the player saves and opens.

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type Its media type.
 */
export function download(name, text, type) {
  const link = document.createElement("a");
  link.href = `data:${type},${encodeURIComponent(text)}`;
  link.download = name;
  link.click();
}

/**
 * Unlike `Blob.text`, a `FileReader` also knows the UTF-16 that PowerShell writes.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("That file can't be read."));
    reader.readAsText(file);
  });
}
