// Stands in for the package `tinypool` where a server runs from its source, which another thread could not load.
// A server that is started from the build has the real one.
export class Tinypool {
  constructor({ filename }) {
    this.filename = filename.replace(/\.js$/, '.ts');
  }

  async run(task, { name }) {
    const tasks = await import(/* @vite-ignore */ this.filename);
    return structuredClone(tasks[name](structuredClone(task)));
  }
}
