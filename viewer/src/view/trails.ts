// Draws where people have walked, in one call. A piece of a trail is laid out as a person is, with
// its two ends for the two postures, so it is coloured as they are.

import { DoubleSide, PlaneGeometry, ShaderMaterial } from "three";
import type { InstancedInterleavedBuffer } from "three";

import { PERSON, PERSON_SIZE, POSTURE_SIZE, type Frame } from "../protocol";
import { feed, instanced, type Instanced, type Uniforms } from "./instances";
import { OVER_THE_FLOOR } from "./materials";
import walking from "./walking.glsl";

const MOST_PIECES = 60_000; // after which the oldest go
const INTERVAL = 0.19; // seconds, at least, from one end of a piece to the other
const LONGEST_LEAP = 1.5; // seconds; a straight line would be a poor guess at more
const SHORTEST_PIECE = 0.02; // metres

function trailMaterial(uniforms: Uniforms, ceiling: { value: number }): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...uniforms, ceiling },
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    vertexShader: `${walking}
      uniform float ceiling;
      varying vec3 vDress;
      void main() {
        vec3 way = placeAfter.xyz - placeBefore.xyz;
        float width = placeAfter.z > ceiling ? 0.0 : max(0.04, 1.3 * pixelSize());
        vec3 place = placeBefore.xyz + (position.x + 0.5) * way;
        place.xy += position.y * width * normalize(vec2(-way.y, way.x));
        place.z += way.z == 0.0 ? 0.01 : 0.1; // clear of a stair's treads
        vDress = sqrt(shirt());
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1);
        ${OVER_THE_FLOOR}
      }`,
    fragmentShader: `
      varying vec3 vDress;
      void main() {
        gl_FragColor = vec4(vDress, 0.7);
      }`,
  });
}

export class Trails {
  readonly mesh: Instanced;
  private readonly ceiling = { value: Infinity };
  private readonly pieces = new Float32Array(MOST_PIECES * PERSON_SIZE);
  private readonly buffer: InstancedInterleavedBuffer;
  private laid = 0;

  /** The frame at whose start the trails end. */
  private last: Frame | null = null;

  constructor(uniforms: Uniforms) {
    this.mesh = instanced(new PlaneGeometry(), trailMaterial(uniforms, this.ceiling));
    this.mesh.renderOrder = -0.5; // over the floor's washes, and under all else
    this.buffer = feed([this.mesh], this.pieces);
  }

  clear(): void {
    this.laid = 0;
    this.last = null;
  }

  /** Brings the trails up to the start of a frame, so that none is ever ahead of its maker. */
  extend(frame: Frame): void {
    const seconds = frame.from - (this.last?.from ?? -Infinity);
    if (seconds < INTERVAL) {
      return;
    }
    if (this.last && seconds <= LONGEST_LEAP) {
      this.join(this.last.people, frame.people);
    }
    this.last = frame;
  }

  /** What is above `ceiling` is hidden. */
  show(isShown: boolean, ceiling: number): void {
    this.ceiling.value = ceiling;
    this.mesh.geometry.instanceCount = Math.min(this.laid, MOST_PIECES);
    this.mesh.visible = isShown && this.laid > 0;
  }

  /** Both lists are in the order of people's numbers. */
  private join(earlier: Float32Array, later: Float32Array): void {
    const first = this.laid % MOST_PIECES;
    const laidBefore = this.laid;
    for (let at = 0, from = 0; at < later.length; at += PERSON_SIZE) {
      while (earlier[from + PERSON.number] < later[at + PERSON.number]) {
        from += PERSON_SIZE;
      }
      const far = Math.hypot(later[at] - earlier[from], later[at + 1] - earlier[from + 1]);
      if (earlier[from + PERSON.number] === later[at + PERSON.number] && far > SHORTEST_PIECE) {
        const to = (this.laid++ % MOST_PIECES) * PERSON_SIZE;
        this.pieces.set(later.subarray(at, at + PERSON_SIZE), to);
        this.pieces.copyWithin(to + PERSON.after, to, to + POSTURE_SIZE);
        this.pieces.set(earlier.subarray(from, from + POSTURE_SIZE), to);
      }
    }

    // All are sent if the pieces have come round, or the last ones were never drawn.
    const count = this.laid - laidBefore;
    const isBehind = this.buffer.updateRanges.length > 0;
    const [start, length] =
      isBehind || first + count > MOST_PIECES ? [0, MOST_PIECES] : [first, count];
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(start * PERSON_SIZE, length * PERSON_SIZE);
    this.buffer.needsUpdate = true;
  }
}
