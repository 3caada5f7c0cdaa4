// A camera's view at one moment: where points are on the screen, and how large things look there.

import { Matrix4, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import type { OrthographicCamera, Ray } from "three";

export class Lens {
  readonly eye: Vector3;

  /** A pixel spans `pixelAtEye` metres, and `pixelGrowth` more for each metre from the eye. */
  readonly pixelAtEye: number;
  readonly pixelGrowth: number;

  private readonly matrix: Matrix4;
  private readonly zoom: Vector2;

  constructor(
    readonly camera: PerspectiveCamera | OrthographicCamera,
    readonly width: number,
    readonly height: number,
  ) {
    camera.updateMatrixWorld();
    this.eye = camera.position;
    this.matrix = new Matrix4().multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    this.zoom = new Vector2(
      camera.projectionMatrix.elements[0],
      camera.projectionMatrix.elements[5],
    );
    const pixel = 2 / (this.zoom.y * height);
    this.pixelAtEye = camera instanceof PerspectiveCamera ? 0 : pixel;
    this.pixelGrowth = pixel - this.pixelAtEye;
  }

  /** Pixels to the metre at a point, or zero if it is over `margin` metres out of view. */
  scaleIfSeen(x: number, y: number, z: number, margin: number): number {
    const m = this.matrix.elements;
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    const isSeen =
      w > 0 &&
      Math.abs(m[0] * x + m[4] * y + m[8] * z + m[12]) < w + margin * this.zoom.x &&
      Math.abs(m[1] * x + m[5] * y + m[9] * z + m[13]) < w + margin * this.zoom.y;
    return isSeen ? (this.zoom.y * this.height) / (2 * w) : 0;
  }

  /** In pixels from the top left. */
  toScreen(point: Vector3): Vector2 {
    const { x, y } = point.clone().applyMatrix4(this.matrix);
    return new Vector2(((x + 1) * this.width) / 2, ((1 - y) * this.height) / 2);
  }

  rayThrough({ x, y }: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height),
      this.camera,
    );
    return caster.ray;
  }
}

export const point = ({ x, y }: { x: number; y: number }, z: number) => new Vector3(x, y, z);
