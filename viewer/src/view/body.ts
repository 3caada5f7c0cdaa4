// A figure 1.7 m tall, standing at the origin and facing along x, in three levels of detail.

import { BufferAttribute, CapsuleGeometry, CylinderGeometry, SphereGeometry } from "three";
import type { BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

// walking.glsl has the same numbers.
enum Joint {
  Trunk,
  Thigh,
  Shin,
  Arm,
  Forearm,
}

enum Stuff {
  Shirt,
  Trousers,
  Skin,
  Shoe,
  Hair,
  LongHair,
  Bag,
}

function part(joint: Joint, stuff: Stuff, geometry: BufferGeometry): BufferGeometry {
  const { count } = geometry.getAttribute("position");
  const numbers = Float32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? stuff : joint));
  return geometry.deleteAttribute("uv").setAttribute("part", new BufferAttribute(numbers, 2));
}

/** Upright, with its rounded ends centred at the two heights. */
function capsule(radius: number, low: number, high: number, caps = 2, sides = 8): BufferGeometry {
  return new CapsuleGeometry(radius, high - low, caps, sides)
    .rotateX(Math.PI / 2)
    .translate(0, 0, (low + high) / 2);
}

function tube(radii: [number, number], low: number, high: number, sides: number, isOpen = true) {
  return new CylinderGeometry(radii[1], radii[0], high - low, sides, 1, isOpen)
    .rotateX(Math.PI / 2)
    .translate(0, 0, (low + high) / 2);
}

/** `reach` is the share of it that there is, from the top down. */
function ball(radius: number, sides: number, rows: number, reach = 1): BufferGeometry {
  return new SphereGeometry(radius, sides, rows, 0, 2 * Math.PI, 0, reach * Math.PI).rotateX(
    Math.PI / 2,
  );
}

const HEAD = 1.6;

function near(): BufferGeometry[] {
  const limbs = (side: number) => [
    part(Joint.Thigh, Stuff.Trousers, capsule(0.078, 0.49, 0.86).translate(0, 0.083 * side, 0)),
    part(
      Joint.Shin,
      Stuff.Trousers,
      tube([0.05, 0.07], 0.07, 0.48, 8).translate(0, 0.083 * side, 0),
    ),
    part(
      Joint.Shin,
      Stuff.Shoe,
      capsule(0.052, -0.07, 0.07, 2, 6)
        .rotateY(Math.PI / 2)
        .translate(0.045, 0.083 * side, 0.05),
    ),
    part(Joint.Arm, Stuff.Shirt, capsule(0.052, 1.12, 1.365).translate(0, 0.19 * side, 0)),
    part(
      Joint.Forearm,
      Stuff.Shirt,
      tube([0.04, 0.049], 0.9, 1.11, 6).translate(0, 0.19 * side, 0),
    ),
    part(Joint.Forearm, Stuff.Skin, ball(0.046, 6, 4).translate(0, 0.19 * side, 0.87)),
  ];
  const trunk = (stuff: Stuff, geometry: BufferGeometry) => part(Joint.Trunk, stuff, geometry);
  return [
    trunk(Stuff.Shirt, capsule(0.115, 0.98, 1.34, 3, 12).scale(1, 1.5, 1)),
    trunk(Stuff.Trousers, ball(0.108, 10, 5).scale(1, 1.5, 1).translate(0, 0, 0.88)),
    trunk(Stuff.Skin, tube([0.048, 0.048], 1.42, 1.52, 6)),
    trunk(Stuff.Skin, ball(0.112, 12, 8).scale(1, 0.94, 1.1).translate(0.01, 0, HEAD)),
    trunk(
      Stuff.Hair,
      ball(0.122, 12, 5, 0.54)
        .rotateY(-0.6)
        .scale(1, 0.95, 1.08)
        .translate(0.003, 0, HEAD + 0.005),
    ),
    trunk(Stuff.LongHair, capsule(0.07, 1.45, HEAD).scale(1, 1.55, 1).translate(-0.06, 0, 0)),
    trunk(Stuff.Bag, capsule(0.07, 1.09, 1.28).scale(1, 1.75, 1).translate(-0.14, 0, 0)),
    ...limbs(1),
    ...limbs(-1),
  ];
}

function middling(): BufferGeometry[] {
  const limbs = (side: number) => [
    part(
      Joint.Thigh,
      Stuff.Trousers,
      tube([0.07, 0.085], 0.46, 0.92, 4).translate(0, 0.09 * side, 0),
    ),
    part(Joint.Shin, Stuff.Trousers, tube([0.06, 0.07], 0, 0.5, 4).translate(0, 0.09 * side, 0)),
    part(
      Joint.Arm,
      Stuff.Shirt,
      tube([0.045, 0.06], 0.85, 1.4, 3, false).translate(0, 0.2 * side, 0),
    ),
  ];
  return [
    part(Joint.Trunk, Stuff.Shirt, capsule(0.13, 0.93, 1.34, 1, 6).scale(1, 1.45, 1)),
    part(Joint.Trunk, Stuff.Skin, ball(0.115, 6, 4).translate(0.01, 0, HEAD)),
    part(Joint.Trunk, Stuff.Hair, ball(0.125, 6, 2, 0.5).rotateY(-0.6).translate(0, 0, HEAD)),
    ...limbs(1),
    ...limbs(-1),
  ];
}

function far(): BufferGeometry[] {
  const pawn = ball(1, 4, 2).scale(0.36, 0.36, 0.85).translate(0, 0, 0.85);
  return [part(Joint.Trunk, Stuff.Shirt, pawn)];
}

/** The nearest first. */
export function bodies(): BufferGeometry[] {
  return [near(), middling(), far()].map((parts) => mergeGeometries(parts));
}
