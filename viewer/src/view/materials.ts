// The scenery's materials, and its meshes from what the worker builds.

import { BufferAttribute, BufferGeometry, DoubleSide, LineBasicMaterial, Mesh } from "three";
import { MeshBasicMaterial, MeshLambertMaterial } from "three";

import type { Solid } from "../protocol";
import { FINISHES_PER_LAYER, TOP_LAYER } from "../scenery/paints";
import finishes from "./finishes.glsl";

/** Light that is added to everything lit, as the tone mapping takes some from the darkest. */
export const BLACK_LEVEL = 0.022;

/** Brings a vertex nearer in depth alone, by about a centimetre for each layer in a usual view. */
const nudge = (layers: string) => `gl_Position.z -= 2e-5 * ${layers} * gl_Position.w;`;

/** Ends the vertex shader of whatever lies on a floor, and so over all its layers. */
export const OVER_THE_FLOOR = nudge(`${TOP_LAYER + 1}.0`);

export const solidMaterial = new MeshLambertMaterial({
  vertexColors: true,
  shadowSide: DoubleSide,
});
solidMaterial.onBeforeCompile = (shader) => {
  shader.vertexShader = `attribute float finish;
    flat varying int vFinish;
    flat varying vec3 vSize;
    varying vec3 vPlace;
    varying vec3 vFacing;
    ${shader.vertexShader}`.replace(
    "#include <fog_vertex>",
    `vSize = vec3(1);
    #ifdef USE_INSTANCING
      vSize = vec3(length(instanceMatrix[0]), length(instanceMatrix[1]), length(instanceMatrix[2]));
    #endif
    vFinish = int(finish) % ${FINISHES_PER_LAYER};
    vPlace = position * vSize;
    vFacing = normal;
    ${nudge(`floor(finish / ${FINISHES_PER_LAYER}.0)`)}`,
  );
  shader.fragmentShader = `${finishes}\n${shader.fragmentShader}`.replace(
    "#include <color_fragment>",
    `$&
    float glow = applyFinish(diffuseColor.rgb);
    totalEmissiveRadiance = glow * diffuseColor.rgb + ${BLACK_LEVEL};
    diffuseColor.rgb *= 1.0 - glow;`,
  );
};

/** For what is painted over the floor. */
export function overlay(material: MeshBasicMaterial): MeshBasicMaterial {
  Object.assign(material, { transparent: true, depthWrite: false, side: DoubleSide });
  material.forceSinglePass = true;
  material.toneMapped = false;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace("#include <fog_vertex>", OVER_THE_FLOOR);
  };
  return material;
}

export const washMaterial = overlay(new MeshBasicMaterial({ vertexColors: true }));

export const edgeMaterial = new LineBasicMaterial({
  color: 0x7fb4e6,
  transparent: true,
  depthWrite: false,
});

export function geometryOf(attributes: Record<string, [Float32Array, number]>): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, [numbers, size]] of Object.entries(attributes)) {
    geometry.setAttribute(name, new BufferAttribute(numbers, size));
  }
  return geometry;
}

export function solidGeometry({ positions, normals, colours, finishes }: Solid): BufferGeometry {
  return geometryOf({
    position: [positions, 3],
    normal: [normals, 3],
    color: [colours, 3],
    finish: [finishes, 1],
  });
}

export function solidMesh(geometry: BufferGeometry): Mesh {
  return Object.assign(new Mesh(geometry, solidMaterial), {
    castShadow: true,
    receiveShadow: true,
  });
}
