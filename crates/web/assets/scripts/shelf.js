// The files that were last opened, which are too large for the rest of what is stored.

/** @typedef {"games" | "archive"} Place */

const STORE = "files";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  const request = indexedDB.open("plywood", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return (await settled(request)).transaction(STORE, mode).objectStore(STORE);
}

/** @type {(place: Place) => Promise<File[]>} */
export const shelved = (place) =>
  store("readonly")
    .then((files) => settled(files.get(place)))
    .then((files) => files ?? [])
    .catch(() => []);

/**
 * Keeps copies, since the files themselves may be moved. Failing that, they last as long as the tab.
 * @param {Place} place
 * @param {File[]} files
 */
export async function shelve(place, files) {
  const copies = files.map(async (file) => new File([await file.arrayBuffer()], file.name));
  await Promise.all(copies)
    .then(async (copies) => settled((await store("readwrite")).put(copies, place)))
    .catch(() => {});
}
