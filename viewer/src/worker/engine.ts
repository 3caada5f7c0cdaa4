// The C library, compiled to WebAssembly. engine/host.h is the other side.

import type { Description } from "../scenery/description";
import type { Shape } from "../scenery/plane";
import type { Figures, Inspection, Selection, TileDef } from "../protocol";
import type { Overlay, Overlays } from "../overlays";
import type { Chronicle } from "../timeline";
import type { RawPlan } from "./wording";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  load(bytes: number, size: number): void;
  describe(): void;
  outline(numbers: number, polygons: number): void;
  add_tile(seed: bigint, ...rest: (number | boolean)[]): void;
  end_tiles(keep: boolean): void;
  step(): number;
  steps(): number;
  approach(by: number, aim: number): void;
  scout(): number;
  dismiss_scout(): void;
  chronicle(): void;
  ratings(): void;
  arrows(): void;
  people(): void;
  figures(withHash: boolean): void;
  inspect(tile: number, agent: number): void;
}

type Container = Record<string, unknown> | unknown[];
type RawInspection = Omit<Inspection, "plan" | keyof Selection> & RawPlan;

const NOT_SUPPORTED = 52; // WASI's ENOSYS

export class Engine {
  private exports!: Exports;
  private open: Container[] = [];
  private readonly keys = new Map<number, string>();
  private readonly decoder = new TextDecoder();

  static async create(binary: BufferSource): Promise<Engine> {
    const engine = new Engine();
    const { instance } = await WebAssembly.instantiate(binary, {
      host: engine.imports(),
      // The C library's printf refers to files, of which none is ever used.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => NOT_SUPPORTED }),
    });
    engine.exports = instance.exports as unknown as Exports;
    engine.exports._initialize();
    return engine;
  }

  load(scenario: Uint8Array): Description {
    this.lend(scenario, (bytes) => this.ask(() => this.exports.load(bytes, scenario.length)));
    return this.ask(() => this.exports.describe());
  }

  /** The edge of the shapes' union, as x, y, x, y for each piece, with the inside on its left. */
  outline(shapes: Shape[]): Float32Array {
    const numbers = shapes.flatMap(({ rings }) => [
      rings.length,
      ...rings.flatMap((ring) => [ring.length, ...ring.flatMap(({ x, y }) => [x, y])]),
    ]);
    return this.lend(new Float64Array(numbers), (address) =>
      this.ask<{ walls: Float32Array }>(() => this.exports.outline(address, shapes.length)),
    ).walls;
  }

  start(tiles: TileDef[], methods: string[]): void {
    let keep = false;
    try {
      for (const { seed, agents, mix, method, guard, isMetered, offset } of tiles) {
        this.lend(new Float64Array(mix ?? []), (weights) => {
          const rest = [agents, mix ? weights : 0, methods.indexOf(method), guard, isMetered];
          this.ask(() => this.exports.add_tile(BigInt(seed), ...rest, offset.x, offset.y));
        });
      }
      keep = true;
    } finally {
      this.ask(() => this.exports.end_tiles(keep));
    }
  }

  /** False if every tile had ended. */
  step(): boolean {
    let stepped = 0;
    this.ask(() => (stepped = this.exports.step()));
    return stepped !== 0;
  }

  get steps(): number {
    return this.exports.steps();
  }

  approach(by: number, aim: number): void {
    this.ask(() => this.exports.approach(by, aim));
  }

  scout(): boolean {
    let stepped = 0;
    this.ask(() => (stepped = this.exports.scout()));
    return stepped !== 0;
  }

  dismissScout(): void {
    this.exports.dismiss_scout();
  }

  chronicle(): Chronicle {
    return this.ask(() => this.exports.chronicle());
  }

  overlays(overlay: Overlay): Overlays {
    if (overlay === "nothing") {
      return {};
    }
    return this.ask(() => (overlay === "waits" ? this.exports.arrows() : this.exports.ratings()));
  }

  people(): Float32Array {
    return this.ask<{ people: Float32Array }>(() => this.exports.people()).people;
  }

  figures(withHash: boolean): Figures[] {
    return this.ask<{ figures: Figures[] }>(() => this.exports.figures(withHash)).figures;
  }

  inspect({ tile, agent }: Selection): RawInspection {
    return this.ask(() => this.exports.inspect(tile, agent));
  }

  /** Makes a call, and returns the answer that it puts together. */
  private ask<Answer>(call: () => unknown): Answer {
    const answer: { problem?: string } = {};
    this.open = [answer];
    call();
    if (answer.problem !== undefined) {
      throw new Error(answer.problem);
    }
    return answer as Answer;
  }

  /** Copies some data into the engine's memory for the length of a call. */
  private lend<Result>(data: ArrayBufferView, use: (address: number) => Result): Result {
    const address = this.exports.malloc(data.byteLength + 1) >>> 0;
    if (address === 0) {
      throw new Error("out of memory");
    }
    try {
      const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      new Uint8Array(this.exports.memory.buffer).set(bytes, address);
      return use(address);
    } finally {
      this.exports.free(address);
    }
  }

  private text(address: number): string {
    const bytes = new Uint8Array(this.exports.memory.buffer, address >>> 0);
    return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  private put<Value>(key: number, value: Value): Value {
    const container = this.open[this.open.length - 1];
    if (Array.isArray(container)) {
      container.push(value);
      return value;
    }
    const name = this.keys.get(key) ?? this.text(key);
    this.keys.set(key, name);
    return (container[name] = value);
  }

  private imports(): WebAssembly.ModuleImports {
    const floats = (address: number, count: number) =>
      new Float32Array(this.exports.memory.buffer, address >>> 0, count).slice();
    return {
      open_object: (key: number) => this.open.push(this.put(key, {})),
      open_list: (key: number) => this.open.push(this.put(key, [])),
      close_value: () => this.open.pop(),
      put_number: (key: number, value: number) => this.put(key, value),
      put_truth: (key: number, value: number) => this.put(key, value !== 0),
      put_text: (key: number, text: number) => this.put(key, text ? this.text(text) : null),
      put_pair: (key: number, x: number, y: number) => this.put(key, { x, y }),
      put_floats: (key: number, at: number, count: number) => this.put(key, floats(at, count)),
      read_clock: () => performance.now() / 1000,
    };
  }
}
