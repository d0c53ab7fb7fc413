// What a person has typed or attached and not yet sent, kept in their browser.

const opened = new Promise((resolve, reject) => {
  const opening = indexedDB.open("folkmoot");
  opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

async function stored(action) {
  const transaction = (await opened).transaction("drafts", "readwrite");
  const request = action(transaction.objectStore("drafts"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Attached files, which are too large for the browser's other stores. */
export const keptFiles = async (key) => (await stored((store) => store.get(key)).catch(() => null)) ?? [];
export const keepFiles = (key, files) => stored((store) => (files.length ? store.put(files, key) : store.delete(key)));

const isTicked = (control) => ["checkbox", "radio"].includes(control.type);

/** Gives the controls within `element` the values that they had, and keeps each change. Returns how to forget them. */
export function keepFields(element, key, storage = sessionStorage) {
  const controls = () => [...element.querySelectorAll("input:not([type=file]), select, textarea")];
  const nameOf = (control, at) => control.ariaLabel ?? at;
  const kept = JSON.parse(storage.getItem(key) ?? "{}");
  controls().forEach((control, at) => {
    const value = kept[nameOf(control, at)];
    const isOffered = !control.options || [...control.options].some((option) => option.value === value);
    if (value !== undefined && isOffered) control[isTicked(control) ? "checked" : "value"] = value;
  });
  const keep = () => {
    const values = controls().map((each, at) => [nameOf(each, at), isTicked(each) ? each.checked : each.value]);
    storage.setItem(key, JSON.stringify(Object.fromEntries(values)));
  };
  for (const name of ["input", "change"]) element.addEventListener(name, keep);
  return () => storage.removeItem(key);
}
