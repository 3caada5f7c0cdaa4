// What bundle.mjs provides.

declare const WORKER_SOURCE: string;

/** The engine's WebAssembly, deflated and in base64. */
declare const ENGINE_BINARY: string;

declare module "*.glsl" {
  const source: string;
  export default source;
}
