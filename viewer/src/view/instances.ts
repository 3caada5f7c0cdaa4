// What all that is drawn once for each person shares: the inputs of walking.glsl.

import { Color, DynamicDrawUsage, InstancedBufferGeometry, Mesh, Vector2, Vector3 } from "three";
import { InstancedInterleavedBuffer, InterleavedBufferAttribute, Vector4 } from "three";
import type { BufferGeometry, Material } from "three";

import { PERSON_SIZE, type Overview } from "../protocol";
import * as palette from "./palette";

const ATTRIBUTES = ["placeBefore", "gaitBefore", "placeAfter", "gaitAfter", "person"];
const MOST_PROFILES = 32;

export type Instanced = Mesh<InstancedBufferGeometry>;
export type Uniforms = ReturnType<typeof createUniforms>;

export function instanced(shape: BufferGeometry, material: Material): Instanced {
  const geometry = Object.assign(new InstancedBufferGeometry(), { index: shape.index });
  geometry.attributes = { ...shape.attributes };
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}

/** Has some meshes drawn for the people in `numbers`, which are laid out as in a frame. */
export function feed(meshes: Instanced[], numbers: Float32Array): InstancedInterleavedBuffer {
  const buffer = new InstancedInterleavedBuffer(numbers, PERSON_SIZE).setUsage(DynamicDrawUsage);
  for (const { geometry } of meshes) {
    geometry.dispose();
    ATTRIBUTES.forEach((name, i) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i)),
    );
  }
  return buffer;
}

export function createUniforms({ profiles, mix }: Overview) {
  const colours = (names: string[]) => ({ value: names.map((name) => new Color(name)) });
  const looks = Array.from({ length: MOST_PROFILES }, (_, i) => {
    const { r, g, b } = new Color(palette.PROFILE_COLOURS[i % palette.PROFILE_COLOURS.length]);
    return new Vector4(r, g, b, profiles[i]?.tint ?? 0);
  });
  return {
    share: { value: 1 },
    pixel: { value: new Vector2() },
    leastPixels: { value: 0 },
    eye: { value: new Vector3() },
    agents: { value: 1 },
    selected: { value: -1 },
    variety: { value: mix ? 0 : 0.45 },
    colouring: { value: 0 },
    profileLooks: { value: looks },
    cohortColours: colours(palette.COHORT_COLOURS),
    agentWheel: colours(palette.AGENT_WHEEL),
    speedRamp: colours(palette.SPEED_RAMP),
    waitingRamp: colours(palette.WAITING_RAMP),
    skins: colours(palette.SKINS),
    hairs: colours(palette.HAIRS),
    trousers: colours(palette.TROUSERS),
  };
}
