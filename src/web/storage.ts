// Servers under different path prefixes share an origin, and so its storage.
const keyFor = (name: string) => `throwdown:${new URL('.', location.href).pathname}:${name}`;

export function load<T>(name: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(keyFor(name)) ?? 'null');
  } catch {
    return null;
  }
}

export function save(name: string, value: unknown): void {
  try {
    localStorage.setItem(keyFor(name), JSON.stringify(value));
  } catch {
    // With storage blocked, it lasts as long as the page.
  }
}
