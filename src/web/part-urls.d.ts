/** The address of a module that is built as a file of its own. `vite.config.ts` provides it. */
declare module '*?part' {
  const url: string;
  export default url;
}
