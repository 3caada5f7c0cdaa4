// The sky and the sun. Shadows are cast only near the middle of the view, to keep them sharp.

import { DirectionalLight, Group, HemisphereLight, Mesh, PlaneGeometry } from "three";
import { ShadowMaterial, Vector3, type Box3 } from "three";

const TO_SUN = new Vector3(-0.56, -0.34, 0.78).normalize();

export class Daylight {
  readonly group = new Group();
  private readonly sun = new DirectionalLight(0xffefd8, 2.05);
  private readonly table = new Mesh(new PlaneGeometry(), new ShadowMaterial({ opacity: 0.18 }));

  constructor() {
    const sky = new HemisphereLight(0xe2ecff, 0xf4ebdf, 2.1);
    sky.position.set(0.15, -0.5, 1);
    this.sun.castShadow = true;
    this.sun.shadow.radius = 2.5;
    this.table.receiveShadow = true;
    this.table.renderOrder = -2;
    this.group.add(sky, this.sun, this.sun.target, this.table);
  }

  /** The shadow map is about as fine as a canvas of this many pixels across. */
  resize(pixels: number): void {
    const size = Math.min(2 ** Math.ceil(Math.log2(1.6 * pixels)), 4096);
    if (size !== this.sun.shadow.mapSize.x) {
      this.sun.shadow.mapSize.setScalar(size);
      this.sun.shadow.map?.setSize(size, size);
    }
  }

  /** Lights what is within `reach` metres of a target, or the whole model if that is smaller. */
  aim(model: Box3, target: Vector3, reach: number): void {
    const { sun, table } = this;
    const whole = 0.5 * model.min.distanceTo(model.max) + 3;
    const half = Math.min(2 ** (Math.ceil(2 * Math.log2(reach)) / 2), whole);
    const middle = half < whole ? target.clone() : model.getCenter(new Vector3());

    // Moving by whole texels keeps the edges of shadows still.
    const texel = (2 * half) / sun.shadow.mapSize.x;
    const { camera } = sun.shadow;
    camera.position.copy(TO_SUN);
    camera.lookAt(0, 0, 0);
    const { quaternion } = camera;
    middle.applyQuaternion(quaternion.clone().invert());
    middle.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(quaternion);

    const depth = half + model.max.z - model.min.z + 10;
    sun.target.position.copy(middle);
    sun.position.copy(middle).addScaledVector(TO_SUN, depth);
    Object.assign(sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half });
    Object.assign(sun.shadow.camera, { near: 0, far: 2 * depth }).updateProjectionMatrix();
    sun.shadow.normalBias = 2.2 * texel;
    sun.shadow.bias = -texel / (2 * depth);

    model.getCenter(table.position).setZ(model.min.z - 0.5 - 0.01 * whole);
    model.getSize(table.scale).addScalar(4 * (model.max.z - model.min.z) + 0.05 * whole);
  }
}
