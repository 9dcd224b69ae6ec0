// The browser's storage, with memory standing in where it is full or switched off.

const memory = new Map();

export function read(key, place = "localStorage") {
  if (memory.has(key)) return structuredClone(memory.get(key));
  try {
    return JSON.parse(window[place].getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, JSON.stringify(value));
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

// Not crypto.randomUUID, which does not exist on a plain-http network.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
